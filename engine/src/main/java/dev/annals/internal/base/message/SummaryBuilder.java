package dev.annals.internal.base.message;

import static java.util.stream.Collectors.joining;

import dev.annals.AnnalsException;
import dev.annals.Notice;
import dev.annals.SourceFile;
import dev.annals.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Collects the summary of a run. Each thread fills its own, and they are added up in a fixed order.
 */
public final class SummaryBuilder implements Summary {
  private record Failed(Path path, String message, List<String> remedy) implements Failure {}

  private record Read(SourceFile file, Status status, long rows) implements SourceResult {}

  private final List<SourceResult> sources = new ArrayList<>();
  private final List<RegisterResult> registers = new ArrayList<>();
  private final List<UserNotice> notices = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final Set<String> wordsFromCells = new HashSet<>();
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

  /** Makes these column names count as values in every notice, since they may be cells. */
  public void treatAsValues(Stream<String> names) {
    names.flatMap(MarkedText::words).forEach(wordsFromCells::add);
  }

  /** Adds a change, a note or a warning. */
  public void tell(UserNotice notice) {
    notices.add(notice);
  }

  /** Takes back some of the notices that are no failures. */
  public void withdraw(Predicate<UserNotice> which) {
    notices.removeIf(notice -> notice.level() != Notice.Level.FAILURE && which.test(notice));
  }

  /** Whether a remedy has been told about this subject. */
  public boolean hasRemedy(String subject) {
    return notices.stream()
        .anyMatch(notice -> notice.subject().equals(subject) && !notice.remedy().isEmpty());
  }

  /** Takes back the remedies told so far about these subjects, which a later remedy replaces. */
  public void withdrawRemedies(Set<String> subjects) {
    notices.replaceAll(
        notice -> subjects.contains(notice.subject()) ? notice.withRemedy() : notice);
  }

  /** Gives each notice that has a remedy the one that the function makes of it. */
  public void reviseRemedies(Function<UserNotice, List<String>> revision) {
    Map<String, List<String>> byText = new HashMap<>();
    notices.stream()
        .filter(notice -> !notice.remedy().isEmpty())
        .forEach(notice -> byText.put(notice.text(), revision.apply(notice)));
    notices.replaceAll(
        notice ->
            notice.withRemedy(
                byText.getOrDefault(notice.text(), List.of()).toArray(String[]::new)));
    failures.replaceAll(
        failure ->
            new Failed(
                failure.path(),
                failure.message(),
                byText.getOrDefault(failure.message(), List.of())));
  }

  /** Adds a failure of the file or folder. The notice names its own subject. */
  public void refuse(Path path, UserNotice failure) {
    notices.add(failure);
    failures.add(new Failed(path, failure.text(), failure.remedy()));
  }

  /** A failure whose message is complete as it is. */
  public void refuse(Path path, AnnalsException cause) {
    refuse(path, NoticeException.noticeOf(cause, path));
  }

  public void fail(Path path, UserNotice failure) {
    refuse(path, failure.about(path));
  }

  public void fail(Path path, Exception cause) {
    fail(path, NoticeException.noticeOf(cause, path));
  }

  public void add(SummaryBuilder other) {
    sources.addAll(other.sources);
    registers.addAll(other.registers);
    notices.addAll(other.notices);
    failures.addAll(other.failures);
    wordsFromCells.addAll(other.wordsFromCells);
    part(other.bytesWritten, other.duplicatesDropped);
  }

  /** Adds the notices of another summary, each with this subject. */
  public void addAbout(Object subject, SummaryBuilder other) {
    other.notices.forEach(notice -> tell(notice.about(subject)));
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
  public List<Notice> notices() {
    return wordsFromCells.isEmpty()
        ? List.copyOf(notices)
        : notices.stream().<Notice>map(notice -> notice.marking(wordsFromCells)).toList();
  }

  @Override
  public List<String> changes() {
    return texts(Notice.Level.CHANGE);
  }

  @Override
  public List<String> notes() {
    return texts(Notice.Level.NOTE);
  }

  @Override
  public List<String> warnings() {
    return texts(Notice.Level.WARNING);
  }

  private List<String> texts(Notice.Level level) {
    return notices.stream().filter(notice -> notice.level() == level).map(Notice::text).toList();
  }

  @Override
  public List<Failure> failures() {
    return List.copyOf(failures);
  }
}
