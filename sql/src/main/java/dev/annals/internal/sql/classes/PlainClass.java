package dev.annals.internal.sql.classes;

import java.util.Locale;

/** The classes that take no parameter. */
public enum PlainClass implements Uniclass {
  LOGICAL("BOOLEAN"),
  INTEGER("BIGINT"),
  NUMERIC("DOUBLE"),
  CHARACTER("VARCHAR"),
  DATE("DATE"),
  DATETIME("TIMESTAMP"),
  TIME("TIME"),
  INT8("TINYINT"),
  INT16("SMALLINT"),
  INT32("INTEGER"),
  INT64("BIGINT"),
  FLOAT32("FLOAT"),
  FLOAT64("DOUBLE");

  private final String type;

  PlainClass(String type) {
    this.type = type;
  }

  @Override
  public String text() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public StoredType type() {
    return new StoredType(type);
  }
}
