package dev.annals.internal.source.read.excel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellFormatTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-mm-dd HH:mm:ss UTC",
        "d \"de\" mmmm \"de\" yyyy",
        "yyyy\\-mm\\-dd\\Thh:mm:ss.000\\Z",
        "dd/mm/yy;@",
        "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy",
        "h:mm AM/PM",
        "mm:ss.0",
        "\"Week 1; \"d.m",
        "yyyy年m月d日",
        "yyyy-mm-dd 00:00"
      })
  void dateCodesMakeAMomentWhateverTextIsAroundThem(String pattern) {
    assertThat(CellFormat.of(pattern).isMoment()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"S\"0000",
        "\\D0",
        "0 \"days\"",
        "0.0 m",
        "General",
        "General\" h\"",
        "[Red]#,##0;[Magenta]-0",
        "0.00E+00",
        "[h]:mm",
        "[$SEK-41D] 0",
        "\"dd\"",
        "_-* #,##0_d",
        "@",
        "",
        "[$-41D]General"
      })
  void literalTextMakesNoMoment(String pattern) {
    assertThat(CellFormat.of(pattern).isMoment()).isFalse();
  }
}
