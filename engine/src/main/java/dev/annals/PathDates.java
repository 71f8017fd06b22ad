package dev.annals;

/** What a date in a path means, such as that of {@code December_2023/t_adm.csv}. */
public enum PathDates {
  /** The time that the file's rows are about. It gives their year and period. */
  PERIODS,
  /** The time when the file was sent. Files of one name are then deliveries of each other. */
  DELIVERIES
}
