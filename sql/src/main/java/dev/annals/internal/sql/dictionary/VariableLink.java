package dev.annals.internal.sql.dictionary;

/**
 * Declares that each value of a variable is found in a variable of some register, in any year. A
 * store keeps it as JSON, so the names of its components are part of the store's format.
 */
public record VariableLink(String uniname, String toRegister, String toUniname) {
  /** The name of the check that a link declares. */
  public static final String CHECK = "link";

  /** Returns the other side, such as {@code bef.PNR}. */
  public String target() {
    return toRegister + "." + toUniname;
  }

  /** Returns the link as it is after variables of a register are renamed. */
  public VariableLink after(String register, VariableRenames renames) {
    return toRegister.equalsIgnoreCase(register)
        ? new VariableLink(uniname, toRegister, renames.nameOf(toUniname))
        : this;
  }
}
