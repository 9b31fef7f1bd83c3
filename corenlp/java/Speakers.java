package j2n;

import edu.stanford.nlp.dcoref.Dictionaries.MentionType;
import edu.stanford.nlp.dcoref.Document;
import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.dcoref.SpeakerInfo;
import edu.stanford.nlp.ling.CoreAnnotations.SpeakerAnnotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** For each speaker label of a document, a superset of the mentions that dcoref may take for that speaker. */
final class Speakers {
  private static final Pattern MENTION_ID = Pattern.compile("[-+]?0*\\d{1,9}");
  private static final Pattern WORD_SEPARATOR = Pattern.compile("\\s+|_+");

  private final Map<Mention, Speaker> speakerByMention = new IdentityHashMap<>();
  private final Map<Mention, List<Speaker>> speakersByReference = new IdentityHashMap<>();

  static final class Speaker {
    final List<Mention> spokenMentions = new ArrayList<>();
    /** The mentions that may refer to this speaker. */
    final Set<Mention> references = new HashSet<>();
    private final SpeakerInfo info;

    private Speaker(SpeakerInfo info) {
      this.info = info;
    }

    /** dcoref binds a speaker to a cluster as a side effect of a comparison, which therefore must not be omitted. */
    boolean isUnbound() {
      return info.getMentions().isEmpty() && !references.isEmpty();
    }

    /** Return false only if dcoref's test for the same speaker is false and has no side effect. */
    boolean mayEqual(Speaker other) {
      int clusterId = info.getCorefClusterId();
      return this == other || isUnbound() || other.isUnbound()
          || clusterId >= 0 && clusterId == other.info.getCorefClusterId();
    }
  }

  /** Call this before the first sieve. A sieve extends a speaker only by these references or their clusters. */
  Speakers(Document document, List<Mention> mentions) {
    Map<String, Speaker> speakerByLabel = new HashMap<>();
    Map<String, List<Mention>> mentionsByHead = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Mention mention : mentions) {
      Speaker speaker = speakerByLabel.computeIfAbsent(
          mention.headWord.get(SpeakerAnnotation.class), label -> new Speaker(document.getSpeakerInfo(label)));
      speaker.spokenMentions.add(mention);
      speakerByMention.put(mention, speaker);
      mentionsByHead.computeIfAbsent(mention.headString, absent -> new ArrayList<>()).add(mention);
    }
    speakerByLabel.forEach((label, speaker) -> {
      speaker.references.addAll(findDirectReferences(mentions, label, speaker.info));
      addHeadMatches(speaker, speaker.info.getSpeakerNameStrings(), mentionsByHead);
      // When it is bound, a speaker may take the name of that reference.
      for (Mention reference : speaker.isUnbound() ? List.copyOf(speaker.references) : List.<Mention>of()) {
        if (reference.mentionType == MentionType.PROPER) {
          addHeadMatches(speaker, WORD_SEPARATOR.split(reference.spanToString()), mentionsByHead);
        }
      }
      speaker.references.forEach(
          reference -> speakersByReference.computeIfAbsent(reference, absent -> new ArrayList<>()).add(speaker));
    });
  }

  Speaker getSpeaker(Mention mention) {
    return speakerByMention.get(mention);
  }

  /** Return the speakers that `mention` may refer to. */
  List<Speaker> getReferents(Mention mention) {
    return speakersByReference.getOrDefault(mention, List.of());
  }

  /** Return the references that do not depend on a head word. */
  private static List<Mention> findDirectReferences(List<Mention> mentions, String label, SpeakerInfo info) {
    int id = MENTION_ID.matcher(label).matches() ? Integer.parseInt(label) : -1;
    String description = info.getSpeakerDesc() == null ? null : removeSeparators(info.getSpeakerDesc());
    return mentions.stream()
        .filter(mention -> mention.mentionID == id || mention.speakerInfo == info || info.containsMention(mention)
            || description != null && description.equalsIgnoreCase(removeSeparators(mention.spanToString())))
        .collect(Collectors.toList());
  }

  private static void addHeadMatches(Speaker speaker, String[] words, Map<String, List<Mention>> mentionsByHead) {
    for (String word : words) {
      speaker.references.addAll(mentionsByHead.getOrDefault(word, List.of()));
    }
  }

  private static String removeSeparators(String text) {
    return WORD_SEPARATOR.matcher(text).replaceAll("");
  }
}
