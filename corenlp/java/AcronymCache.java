package j2n;

import edu.stanford.nlp.util.TwoDimensionalMap;
import java.util.HashSet;
import java.util.Set;

/** At each merge dcoref scans all compared cluster pairs for acronyms; this lists only the matching keys. */
@SuppressWarnings("serial")
final class AcronymCache extends TwoDimensionalMap<Integer, Integer, Boolean> {
  private final Set<Integer> matchingKeys = new HashSet<>();

  @Override
  public Boolean put(Integer first, Integer second, Boolean isAcronym) {
    if (isAcronym) {
      matchingKeys.add(first);
    }
    return super.put(first, second, isAcronym);
  }

  @Override
  public Set<Integer> firstKeySet() {
    return matchingKeys;
  }
}
