package j2n;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

final class LruCache {
  private LruCache() {}

  /** Return a thread-safe map that evicts its least recently used entry beyond `maxSize` entries. */
  @SuppressWarnings("serial")
  static <K, V> Map<K, V> createMap(int maxSize) {
    return Collections.synchronizedMap(new LinkedHashMap<K, V>(16, 0.75f, true) {
      @Override
      protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > maxSize;
      }
    });
  }
}
