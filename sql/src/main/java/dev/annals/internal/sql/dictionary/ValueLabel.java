package dev.annals.internal.sql.dictionary;

/** What one code of a variable means in some years. */
public record ValueLabel(String uniname, YearSet years, String value, String label)
    implements ValueRule<ValueLabel> {

  @Override
  public ValueLabel of(String variable, YearSet when) {
    return new ValueLabel(variable, when, value, label);
  }

  @Override
  public ValueLabel voided() {
    return new ValueLabel(uniname, years, value, "");
  }
}
