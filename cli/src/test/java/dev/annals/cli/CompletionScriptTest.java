package dev.annals.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CompletionScriptTest {
  @Test
  void itKnowsTheCommandsAndTheirOptions() {
    assertThat(CompletionScript.text()).contains("annals_dictionary_merge", "--dialect");
  }
}
