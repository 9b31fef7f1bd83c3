package j2n;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import edu.stanford.nlp.pipeline.StanfordCoreNLPServer;
import edu.stanford.nlp.util.ArgumentParser;
import edu.stanford.nlp.util.PropertiesUtils;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * CoreNLP's own request handler, private to the process that starts it.
 *
 * <p>The stock server listens on every interface and lets any caller name classes to load. This one
 * listens on loopback, and serves only the secret path that it reads from standard input.
 */
public final class Server {
  /** A full collection takes a second or two, and until then the heap has mostly grown by models. */
  private static final long MIN_COLLECTION_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final String path;
  /** By query string. A handler locks while it loads models, so a shared one would stall the other steps. */
  private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
  /** The heap size and the time at the last full collection, or at the start. */
  private long baselineHeapBytes = Runtime.getRuntime().totalMemory();
  private long baselineNanos = System.nanoTime();

  private Server(String path) {
    this.path = path;
  }

  private int listen() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::handleRequest);
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
    return server.getAddress().getPort();
  }

  private void handleRequest(HttpExchange exchange) throws IOException {
    URI uri = exchange.getRequestURI();
    if (!MessageDigest.isEqual(uri.getRawPath().getBytes(UTF_8), path.getBytes(UTF_8))) {
      exchange.sendResponseHeaders(HttpURLConnection.HTTP_UNAUTHORIZED, -1);
      exchange.close();
      return;
    }
    handlers.computeIfAbsent(String.valueOf(uri.getRawQuery()), query -> StockServer.createHandler(path))
        .handle(exchange);
    collectGarbageIfHeapGrew();
  }

  /** By default the collector retains finished documents until the heap reaches its maximum. */
  private synchronized void collectGarbageIfHeapGrew() {
    Runtime runtime = Runtime.getRuntime();
    boolean isDue = System.nanoTime() - baselineNanos >= MIN_COLLECTION_INTERVAL_NANOS;
    if (isDue && runtime.totalMemory() >= baselineHeapBytes * 1.25) {
      System.gc();
      baselineHeapBytes = runtime.totalMemory();
      baselineNanos = System.nanoTime();
    }
  }

  /** The handler is an inner class of the stock server, which is created but never listens. */
  private static final class StockServer extends StanfordCoreNLPServer {
    private StockServer(String id) throws IOException {
      super(PropertiesUtils.asProperties("server_id", id));
      // /shutdown is not served, so the key file that the superclass writes is unused.
      new File(System.getProperty("java.io.tmpdir"), "corenlp.shutdown." + id).delete();
      quiet = true; // Otherwise it logs each document's text.
      maxCharLength = -1; // The client enforces the length limits.
    }

    static HttpHandler createHandler(String path) {
      try {
        StockServer stock = new StockServer(UUID.randomUUID().toString());
        return stock.new CoreNLPHandler(new Properties(), null, finished -> {}, null, path);
      } catch (IOException cause) {
        throw new UncheckedIOException(cause);
      }
    }
  }

  /** Serve with args[0] threads, and print the port and the maximum heap size. */
  public static void main(String[] args) throws IOException {
    ArgumentParser.threads = Integer.parseInt(args[0]);
    // If the temporary directory is unusable, fail at the start, where the cause is reported.
    StockServer.createHandler("/");
    BufferedReader parent = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    int port = new Server("/" + parent.readLine()).listen();
    System.out.println("listening on port " + port + " with heap " + Runtime.getRuntime().maxMemory());
    // The operating system closes the pipe when the parent exits, even after SIGKILL.
    parent.transferTo(Writer.nullWriter());
    Runtime.getRuntime().halt(0);
  }
}
