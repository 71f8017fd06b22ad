package dev.annals.internal.sql.derive;

import dev.annals.internal.sql.NameComparison;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The functions of DuckDB that an expression may call: those that see nothing but their arguments,
 * the clock or chance. A list of what is allowed stays safe when DuckDB or a user adds a function.
 */
final class AllowedFunctions {
  private static final Set<String> RANDOM = names("random uuid uuidv4 uuidv7 gen_random_uuid");

  private static final Set<String> CLOCK =
      names(
          """
          ago current_date current_localtime current_localtimestamp get_current_time
          get_current_timestamp now today transaction_timestamp
          """);

  /** Words for the current time, which DuckDB's parser reports as column names. */
  private static final Set<String> CLOCK_WORDS =
      names("current_date current_time current_timestamp localtime localtimestamp");

  private static final Set<String> LAMBDAS =
      names(
          """
          apply array_apply array_filter array_reduce array_transform filter list_apply list_filter
          list_reduce list_transform reduce
          """);

  private static final String NUMBERS =
      """
      !__postfix abs acos acosh add asin asinh atan atan2 atanh bit_count cbrt ceil ceiling cos cosh
      cot degrees divide even exp factorial fdiv floor fmod gamma gcd greatest
      greatest_common_divisor isfinite isinf isnan lcm least least_common_multiple lgamma ln log
      log10 log2 mod multiply nextafter pi pow power radians round round_even roundbankers sign
      signbit sin sinh sqrt subtract tan tanh trunc xor
      """;

  private static final String TEXTS =
      """
      ascii bar base64 bin bit_length bit_position bitstring char_length character_length chr concat
      concat_ws contains damerau_levenshtein decode editdist3 encode ends_with format format_bytes
      from_base64 from_binary from_hex get_bit hamming hash hex ilike_escape instr jaccard
      jaro_similarity jaro_winkler_similarity lcase left left_grapheme len length length_grapheme
      levenshtein like_escape lower lpad ltrim md5 md5_number md5_number_lower md5_number_upper
      mismatches nfc_normalize not_ilike_escape not_like_escape octet_length ord parse_dirname
      parse_dirpath parse_filename parse_path position prefix printf regexp_escape regexp_extract
      regexp_extract_all regexp_full_match regexp_matches regexp_replace regexp_split_to_array repeat
      replace reverse right right_grapheme rpad rtrim set_bit sha1 sha256 split split_part starts_with
      str_split str_split_regex string_split string_split_regex string_to_array strip_accents strlen
      strpos substr substring substring_grapheme suffix to_base to_base64 to_binary to_hex translate
      trim ucase unbin unhex unicode upper url_decode url_encode
      """;

  private static final String MOMENTS =
      """
      age century date_add date_diff date_part date_sub date_trunc datediff datepart datesub
      datetrunc day dayname dayofmonth dayofweek dayofyear days_in_month decade epoch epoch_ms
      epoch_ns epoch_us era hour isodow isoyear julian last_day make_date make_time make_timestamp
      make_timestamp_ms make_timestamp_ns make_timestamptz microsecond millennium millisecond minute
      month monthname nanosecond quarter second strftime strptime time_bucket timezone timezone_hour
      timezone_minute to_centuries to_days to_decades to_hours to_microseconds to_millennia
      to_milliseconds to_minutes to_months to_quarters to_seconds to_timestamp to_weeks to_years
      try_strptime week weekday weekofyear year yearweek
      """;

  /** The names of list functions, without their prefix list_ or array_. */
  private static final Set<String> OF_LISTS =
      names(
          """
          aggr aggregate any_value append avg bool_and bool_or cat concat contains count distance
          distinct element extract first grade_up has has_all has_any indexof intersect last length
          mad max median min mode pack pop_back pop_front position prepend product push_back
          push_front resize reverse reverse_sort select slice sort stddev_pop stddev_samp string_agg
          sum to_string unique value var_pop var_samp where zip
          """);

  private static final String OTHERS =
      """
      cardinality element_at enum_code enum_first enum_last enum_range flatten from_json
      generate_series json json_array json_array_length json_contains json_exists json_extract
      json_extract_path json_extract_path_text json_extract_string json_keys json_object json_type
      json_valid json_value map map_concat map_contains map_entries map_extract map_extract_value
      map_from_entries map_keys map_values nullif range row struct_concat struct_extract
      struct_insert struct_pack struct_update switch to_json typeof
      """;

  private static final Set<String> SCALAR = names(NUMBERS + TEXTS + MOMENTS + OTHERS);

  private static final Set<String> OVER_ROWS =
      names(
          """
          any_value approx_count_distinct approx_quantile arbitrary arg_max arg_max_null arg_min
          arg_min_null argmax argmin array_agg avg bit_and bit_or bit_xor bool_and bool_or corr count
          count_if count_star countif covar_pop covar_samp cume_dist dense_rank entropy favg fill first
          first_value fsum group_concat histogram kahan_sum kurtosis kurtosis_pop lag last last_value
          lead list listagg mad max max_by mean median min min_by mode nth_value ntile percent_rank
          product quantile quantile_cont quantile_disc rank rank_dense regr_avgx regr_avgy regr_count
          regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy row_number sem skewness stddev
          stddev_pop stddev_samp string_agg sum var_pop var_samp variance
          """);

  private static final Pattern OPERATOR = Pattern.compile("[-+*/%<>=!~@^&|]+");
  private static final Pattern OF_LIST = Pattern.compile("^(list|array)_");

  private AllowedFunctions() {}

  /** Refuses a function that may not be called without OVER. Returns its trait, if any. */
  static Optional<ExpressionTrait> scalar(String written) {
    String name = lower(written);
    if (RANDOM.contains(name) || CLOCK.contains(name)) {
      return Optional.of(RANDOM.contains(name) ? ExpressionTrait.RANDOM : ExpressionTrait.CLOCK);
    }
    if (OVER_ROWS.contains(name)) {
      throw new RefusedExpression(
          name.replace("_star", "")
              + " works on many rows, so it needs a window, such as OVER (PARTITION BY year)");
    }
    if (!isPlain(name)) {
      throw unknown(name, "a function that a derivation", SCALAR);
    }
    return Optional.empty();
  }

  /** Refuses a function that may not be called with OVER. */
  static void window(String written) {
    if (!OVER_ROWS.contains(lower(written))) {
      throw unknown(written, "a window function that a derivation", OVER_ROWS);
    }
  }

  /** Refuses a function that a defined table's SELECT may not call, with or without OVER. */
  static void inSelect(String written) {
    String name = lower(written);
    if (!isPlain(name)
        && !CLOCK.contains(name)
        && !OVER_ROWS.contains(name)
        && !name.equals("unnest")) {
      throw unknown(name, "a function that a defined table", SCALAR);
    }
  }

  static boolean isRandom(String name) {
    return RANDOM.contains(lower(name));
  }

  private static boolean isPlain(String name) {
    Matcher ofList = OF_LIST.matcher(name);
    return SCALAR.contains(name)
        || LAMBDAS.contains(name)
        || OPERATOR.matcher(name).matches()
        || (ofList.find() && OF_LISTS.contains(name.substring(ofList.end())));
  }

  static boolean takesLambda(String name) {
    return LAMBDAS.contains(lower(name));
  }

  static boolean isClockWord(String name) {
    return CLOCK_WORDS.contains(lower(name));
  }

  private static RefusedExpression unknown(String name, String kind, Set<String> known) {
    List<String> close =
        known.stream().filter(one -> NameComparison.distance(name, one) <= 2).toList();
    String hint = NameComparison.nearest(name, close);
    return new RefusedExpression(name + " is not " + kind + " can use." + hint);
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static Set<String> names(String words) {
    return new TreeSet<>(List.of(words.strip().split("\\s+")));
  }
}
