package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One tab of a headless Chromium, driven through the DevTools protocol. */
final class HeadlessBrowser implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 90;

  private final Process process;
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final List<JsonObject> events = new ArrayList<>();
  private WebSocket socket;
  private String session;
  private int calls;

  private HeadlessBrowser(Process process) {
    this.process = process;
  }

  /** Starts Chromium with a profile in the folder. Skips the test where there is no Chromium. */
  static HeadlessBrowser start(Path folder) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(
                place ->
                    Stream.of("chromium", "chromium-browser").map(name -> Path.of(place, name)))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent(), "there is no chromium on the PATH");
    List<String> command =
        new ArrayList<>(
            List.of(
                chromium.get().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1300,900",
                "--remote-debugging-port=0",
                "--user-data-dir=" + folder.resolve("chromium")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add("about:blank");
    Path log = folder.resolve("chromium.log");
    HeadlessBrowser browser =
        new HeadlessBrowser(
            new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start());
    try {
      browser.connect(log);
    } catch (Exception | AssertionError e) {
      browser.close();
      throw e;
    }
    return browser;
  }

  void open(Path page) throws InterruptedException {
    events.clear();
    call("Page.navigate", Map.of("url", page.toUri().toString()));
    while (events("Page.loadEventFired").findAny().isEmpty()) {
      events.add(next());
    }
  }

  /** Returns the text of each visible element that matches, with single blanks between words. */
  List<String> texts(String selector) throws InterruptedException {
    return evaluate(
            "[...document.querySelectorAll("
                + new Gson().toJson(selector)
                + ")].filter(e => e.checkVisibility()).map(e => (e.innerText ||"
                + " e.textContent).replace(/\\s+/g, ' ').trim())")
        .getAsJsonArray()
        .asList()
        .stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  /** Clicks, with the mouse, the middle of the first visible element that matches. */
  void click(String selector) throws InterruptedException {
    JsonObject at =
        evaluate(
                """
                (async () => {
                  const found = [...document.querySelectorAll(%s)].find(e => e.checkVisibility());
                  found.scrollIntoView({block: 'center'});
                  await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
                  const box = found.getBoundingClientRect();
                  return {x: box.x + box.width / 2, y: box.y + box.height / 2};
                })()
                """
                    .formatted(new Gson().toJson(selector)))
            .getAsJsonObject();
    for (String type : List.of("mousePressed", "mouseReleased")) {
      call(
          "Input.dispatchMouseEvent",
          Map.of(
              "type", type, "x", at.get("x"), "y", at.get("y"), "button", "left", "clickCount", 1));
    }
  }

  void type(String text) throws InterruptedException {
    call("Input.insertText", Map.of("text", text));
  }

  void press(String key) throws InterruptedException {
    call(
        "Input.dispatchKeyEvent",
        Map.of("type", "keyDown", "key", key, "text", key.equals("Enter") ? "\r" : ""));
  }

  JsonElement evaluate(String script) throws InterruptedException {
    JsonObject result =
        call(
            "Runtime.evaluate",
            Map.of("expression", script, "returnByValue", true, "awaitPromise", true));
    assertThat(result.get("exceptionDetails")).as(script).isNull();
    return result.getAsJsonObject("result").get("value");
  }

  /** Returns the page's console messages, exceptions and refused requests. */
  List<JsonObject> complaints() {
    return Stream.of("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
        .flatMap(this::events)
        .toList();
  }

  List<String> requests() {
    return events("Network.requestWillBeSent")
        .map(event -> event.getAsJsonObject("request").get("url").getAsString())
        .toList();
  }

  @Override
  public void close() {
    List<ProcessHandle> own =
        Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
    own.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  private void connect(Path log) throws Exception {
    Matcher address = Pattern.compile("(ws://\\S+)\\s").matcher("");
    for (int tries = 0; !address.reset(Files.readString(log)).find(); tries++) {
      assertThat(process.isAlive() && tries < PATIENCE_SECONDS * 20)
          .as(Files.readString(log))
          .isTrue();
      Thread.sleep(50);
    }
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .buildAsync(URI.create(address.group(1)), new Inbox())
            .get();
    JsonElement tab = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .getAsString();
    for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
      call(domain + ".enable", Map.of());
    }
  }

  private JsonObject call(String method, Map<String, Object> parameters)
      throws InterruptedException {
    Map<String, Object> request =
        new HashMap<>(Map.of("id", ++calls, "method", method, "params", parameters));
    request.put("sessionId", session);
    socket.sendText(new Gson().toJson(request), true).join();
    JsonObject message = next();
    for (; !message.has("id"); message = next()) {
      events.add(message);
    }
    assertThat(message.get("error")).as(method).isNull();
    return message.getAsJsonObject("result");
  }

  private JsonObject next() throws InterruptedException {
    String message = messages.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
    assertThat(message).as("an answer from Chromium").isNotNull();
    return JsonParser.parseString(message).getAsJsonObject();
  }

  private Stream<JsonObject> events(String method) {
    return events.stream()
        .filter(event -> event.get("method").getAsString().equals(method))
        .map(event -> event.getAsJsonObject("params"));
  }

  private final class Inbox implements WebSocket.Listener {
    private final StringBuilder message = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence piece, boolean last) {
      message.append(piece);
      if (last) {
        messages.add(message.toString());
        message.setLength(0);
      }
      from.request(1);
      return null;
    }
  }
}
