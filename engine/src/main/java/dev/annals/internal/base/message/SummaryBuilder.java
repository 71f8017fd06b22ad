package dev.annals.internal.base.message;

import static java.util.stream.Collectors.joining;

import dev.annals.AnnalsException;
import dev.annals.SourceFile;
import dev.annals.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A summary in the making. Each thread fills its own, and they are added up in a fixed order. */
public final class SummaryBuilder implements Summary {
  private record Failed(Path path, String message, List<String> remedy) implements Failure {}

  private record Read(SourceFile file, Status status, long rows) implements SourceResult {}

  private final List<SourceResult> sources = new ArrayList<>();
  private final List<RegisterResult> registers = new ArrayList<>();
  private final List<String> changes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private long duplicatesDropped;
  private long bytesWritten;

  public static void throwIfAny(List<Failure> failures) {
    if (!failures.isEmpty()) {
      throw new AnnalsException(failures.stream().map(Failure::message).collect(joining("\n")));
    }
  }

  public void source(SourceFile file, Status status, long rows) {
    sources.add(new Read(file, status, rows));
  }

  public void register(RegisterResult register) {
    registers.add(register);
  }

  public void part(long bytes, long dropped) {
    bytesWritten += bytes;
    duplicatesDropped += dropped;
  }

  public void change(String text) {
    changes.add(text);
  }

  /** A failure whose message is complete as it is. */
  public void refuse(Path path, AnnalsException cause) {
    failures.add(new Failed(path, String.valueOf(cause.getMessage()), List.of()));
  }

  public void note(String text) {
    notes.add(text);
  }

  public void warn(String text) {
    warnings.add(text);
  }

  public void fail(Path path, String cause) {
    failures.add(new Failed(path, path + ": " + cause, List.of()));
  }

  public void fail(Path path, Exception cause) {
    List<String> remedy = cause instanceof UnreadableSource input ? input.remedy() : List.of();
    failures.add(new Failed(path, path + ": " + Phrases.cause(cause, path), remedy));
  }

  public void add(SummaryBuilder other) {
    sources.addAll(other.sources);
    registers.addAll(other.registers);
    changes.addAll(other.changes);
    notes.addAll(other.notes);
    warnings.addAll(other.warnings);
    failures.addAll(other.failures);
    part(other.bytesWritten, other.duplicatesDropped);
  }

  @Override
  public List<SourceResult> sources() {
    return List.copyOf(sources);
  }

  @Override
  public List<RegisterResult> registers() {
    return List.copyOf(registers);
  }

  @Override
  public long duplicatesDropped() {
    return duplicatesDropped;
  }

  @Override
  public long bytesWritten() {
    return bytesWritten;
  }

  @Override
  public List<String> changes() {
    return List.copyOf(changes);
  }

  @Override
  public List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public List<Failure> failures() {
    return List.copyOf(failures);
  }
}
