package dev.annals.internal.harmonise.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Gson stores the names of fields and enum constants. This JSON has every name of format version 1,
 * and a name that the code no longer has is lost when it is read and written again.
 */
class StoredNamesTest {
  private static final String FOOTER =
      """
      {"formatVersion": 1, "id": "p", "duplicates": "KEEP", "key": ["a"],
       "columns": [{"name": "a", "type": "BIGINT", "label": "A", "empty": true}],
       "sources": [{"sourceFile": "t.csv", "kept": 2, "setAside": true, "origin": {
         "id": "s", "location": {"path": "/raw/t.csv", "modified": 5}, "bytes": 7, "fingerprint": "f",
         "period": "Q1", "delivery": "t", "added": 1, "since": 9, "rows": 3, "warnings": ["w"],
         "warningKinds": ["no-rows"],
         "division": {"id": "d", "column": "a", "year": 2020, "period": "Q1", "delivery": "t", "rows": 5},
         "superseded": {"year": 2019, "by": "n", "duplicates": "ALL"},
         "options": {"encoding": "UTF-8", "delimiter": ";", "quotes": false, "decimalMark": ",",
           "na": ["."], "skip": 1, "colNames": ["a"], "sheet": "s", "specialMissing": "KEEP",
           "lowerNames": true, "catalogs": "c",
           "typing": {"infer": "READR", "guessRows": 10, "guessInteger": true, "autoFactor": 4,
             "trueValues": ["y"], "falseValues": ["n"], "groupingMark": ".", "colTypes": "a=date"}},
         "columns": [{"name": "a", "type": "VARCHAR", "label": "A", "empty": true, "spelling": "TIME",
           "codes": {"labels": {"1": "Man"}, "missing": ["9"]},
           "intent": {"className": "integer", "cells": {"integer": 2}, "since": 9}}]}}]}
      """;

  private static final String SNAPSHOT =
      """
      {"choices": {"ownOrder": true,
         "variables": [{"uniname": "A", "uniclass": "code(2)", "label": "Mine"}],
         "columns": [{"year": 2020, "name": "a", "uniname": "A"}],
         "recodes": [{"uniname": "A", "years": {"text": "2020-"}, "from": "1", "to": "2"}],
         "labels": [{"uniname": "A", "years": {"text": ""}, "value": "2", "label": "Two"}],
         "lookups": [{"uniname": "A", "years": {"text": "-2006"}, "target": "C", "table": "t",
           "uniclass": "integer", "source": "s"}],
         "derivations": [{"name": "b", "expression": "A + 1"}],
         "keys": [{"uninames": ["A"]}],
         "links": [{"uniname": "A", "toRegister": "u", "toUniname": "B"}],
         "dismissals": [{"uniname": "A", "kind": "merge", "other": "B", "years": {"text": ""}}],
         "rules": [{"name": "r", "expression": "A > 0"}],
         "accepted": [{"check": "key", "uniname": "A", "year": "2020", "period": "Q1",
           "detail": "twice", "rows": 2, "note": "Known"}]},
       "classes": {"A": "code(2)"}, "years": [2020, null],
       "sourceRecodes": [{"uniname": "A", "years": {"text": "2020"}, "from": "9"}],
       "sourceLabels": [{"uniname": "A", "years": {"text": "2020"}, "value": "9", "label": "No"}]}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = ':',
      value = {
        "duplicates: KEEP ACROSS_FILES ALL LATEST CORRECTIONS",
        "infer: SAFE READR ARROW PREDOMINANT",
        "specialMissing: KEEP DROP",
        "spelling: LOGICAL INTEGER DECIMAL_POINT DECIMAL_COMMA GROUPED_BY_COMMA GROUPED_BY_POINT"
            + " ISO_DATE ISO_DATETIME TIME YEAR_FIRST DAY_FIRST MONTH_FIRST NAMED_MONTH"
            + " YEAR_FIRST_TIME DAY_FIRST_TIME MONTH_FIRST_TIME NAMED_MONTH_TIME"
      })
  void aFooterKeepsItsFieldsAndEachConstant(String field, String constants) {
    for (String constant : constants.split(" ")) {
      String json = FOOTER.replaceFirst("(\"" + field + "\": \")\\w+", "$1" + constant);
      assertThat(json).contains(field + "\": \"" + constant);
      assertStoredAs(PartProvenance.parse(json), json);
    }
  }

  @Test
  void theBuiltTableAndTheBackupKeepTheirFields() {
    assertStoredAs(BuildSnapshot.parse(SNAPSHOT), SNAPSHOT);
  }

  @Test
  void relocationsKeepTheirFileAndFields(@TempDir Path store) throws IOException {
    Files.writeString(
        Files.createDirectory(store.resolve(".annals")).resolve("relocations.json"),
        "{\"d\": {\"path\": \"/moved/t.csv\", \"modified\": 6}}");
    SourceRecord source = PartProvenance.parse(FOOTER).sources().get(0).origin();
    assertThat(new MovedSources(StoreLayout.at(store)).current(source).location())
        .isEqualTo(new SourceRecord.Location("/moved/t.csv", 6));
  }

  private static void assertStoredAs(Object value, String json) {
    // A kind of choice that came later adds an empty list.
    String stored = PartProvenance.json(value).replaceAll(",\"\\w+\":\\[]", "");
    assertThat(JsonParser.parseString(stored)).isEqualTo(JsonParser.parseString(json));
  }
}
