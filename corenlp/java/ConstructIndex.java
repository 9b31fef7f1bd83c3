package j2n;

import edu.stanford.nlp.dcoref.CorefCluster;
import edu.stanford.nlp.dcoref.Dictionaries;
import edu.stanford.nlp.dcoref.Document;
import edu.stanford.nlp.dcoref.Mention;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds the antecedents on which one pass of the PreciseConstructs sieve may have an effect. */
final class ConstructIndex {
  private final Document document;
  private final Dictionaries dictionaries;
  private final MentionIndex<String> demonyms;
  private final MentionIndex<String> capitalLetters;
  /**
   * For each mention that this pass could put in a cluster with an acronym, all the mentions that could join it.
   *
   * <p>dcoref caches "no acronym" for two clusters even if they grow later, so within such a component every
   * comparison has an effect.
   */
  private final Map<Mention, List<Mention>> acronymComponents = new IdentityHashMap<>();

  ConstructIndex(Document document, List<Mention> mentions, Dictionaries dictionaries) {
    this.document = document;
    this.dictionaries = dictionaries;
    demonyms = new MentionIndex<>(mentions, this::listDemonymKeys);
    Set<String> words = new HashSet<>();
    mentions.forEach(mention -> words.add(mention.spanToString()));
    capitalLetters = new MentionIndex<>(mentions, mention -> {
      // An acronym equals the capital letters of its expansion, and is no substring of it.
      String letters = getCapitalLetters(mention.spanToString());
      return letters.length() > 1 && words.contains(letters) ? List.of(letters) : List.of();
    });
    for (Mention mention : mentions) {
      if (!acronymComponents.containsKey(mention) && !capitalLetters.listKeys(mention).isEmpty()) {
        addComponent(mention);
      }
    }
  }

  void addCandidates(Mention mention, CorefCluster cluster, Candidates candidates) {
    List<Mention> component = acronymComponents.get(mention);
    candidates.addMentions(component == null ? findRelated(cluster.getRepresentativeMention()) : component);
  }

  private void addComponent(Mention first) {
    List<Mention> component = new ArrayList<>(List.of(first));
    acronymComponents.put(first, component);
    for (int index = 0; index < component.size(); index++) {
      Mention mention = component.get(index);
      List<Mention> neighbours = findRelated(mention);
      neighbours.addAll(capitalLetters.findMatches(mention));
      neighbours.addAll(document.corefClusters.get(mention.corefClusterID).getCorefMentions());
      for (Mention neighbour : neighbours) {
        if (acronymComponents.putIfAbsent(neighbour, component) == null) {
          component.add(neighbour);
        }
      }
    }
  }

  /** Return the mentions that a rule other than the one for acronyms may link with `mention`. */
  private List<Mention> findRelated(Mention mention) {
    List<Mention> related = demonyms.findMatches(mention);
    for (Mention other : document.getOrderedMentions().get(mention.sentNum)) {
      if (isConstruct(mention, other) || isConstruct(other, mention)) {
        related.add(other);
      }
    }
    return related;
  }

  private boolean isConstruct(Mention first, Mention second) {
    return first.isApposition(second) || first.isPredicateNominatives(second) || first.isRelativePronoun(second)
        || first.isRoleAppositive(second, dictionaries);
  }

  private List<String> listDemonymKeys(Mention mention) {
    List<String> keys = new ArrayList<>();
    String state = dictionaries.lookupCanonicalAmericanStateName(mention.spanToString());
    if (state != null) {
      keys.add(state);
    }
    String text = mention.spanToString().toLowerCase(Locale.ENGLISH);
    String name = text.startsWith("the ") ? text.substring("the ".length()) : text;
    if (dictionaries.demonymSet.contains(name)) {
      keys.add(name);
      keys.addAll(dictionaries.getDemonyms(name));
    }
    return keys;
  }

  private static String getCapitalLetters(String text) {
    StringBuilder letters = new StringBuilder();
    for (char character : text.toCharArray()) {
      if (character >= 'A' && character <= 'Z') {
        letters.append(character);
      }
    }
    return letters.toString();
  }
}
