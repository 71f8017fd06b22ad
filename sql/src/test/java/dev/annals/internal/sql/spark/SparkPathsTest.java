package dev.annals.internal.sql.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SparkPathsTest {
  @Test
  void aLocalPathKeepsItsServerOrDrive() {
    assertThat(SparkPaths.local("\\\\server\\share\\a b")).isEqualTo("file://server/share/a b");
    assertThat(SparkPaths.local("D:\\data\\store")).isEqualTo("file:/D:/data/store");
    assertThat(SparkPaths.local("/data/a\\b")).isEqualTo("file:/data/a\\b");
  }

  @Test
  void onlyAWindowsPathThatTheUserGaveIsChanged() {
    assertThat(SparkPaths.given("D:\\store")).isEqualTo("file:/D:/store");
    assertThat(SparkPaths.given("hdfs:///data/store")).isEqualTo("hdfs:///data/store");
    assertThat(SparkPaths.given("/data/store")).isEqualTo("/data/store");
  }
}
