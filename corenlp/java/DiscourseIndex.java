package j2n;

import edu.stanford.nlp.dcoref.CorefCluster;
import edu.stanford.nlp.dcoref.Dictionaries;
import edu.stanford.nlp.dcoref.Dictionaries.Person;
import edu.stanford.nlp.dcoref.Document;
import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.dcoref.Rules;
import edu.stanford.nlp.ling.CoreAnnotations.UtteranceAnnotation;
import j2n.Speakers.Speaker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the antecedents on which dcoref's rules about speakers, utterances and clauses may have an effect. */
final class DiscourseIndex {
  private final Document document;
  private final Dictionaries dictionaries;
  private final Speakers speakers;
  private final Map<Speaker, List<Mention>> firstPersonBySpeaker = new HashMap<>();
  private final Map<Speaker, List<Mention>> secondPersonBySpeaker = new HashMap<>();
  private final Map<Integer, Set<Speaker>> speakersByUtterance = new HashMap<>();
  private final MentionIndex<Integer> utterances;
  private final MentionIndex<List<Object>> utterancePersons;

  DiscourseIndex(Document document, List<Mention> mentions, Dictionaries dictionaries) {
    this.document = document;
    this.dictionaries = dictionaries;
    speakers = new Speakers(document, mentions);
    utterances = new MentionIndex<>(mentions, mention -> List.of(getUtterance(mention)));
    utterancePersons = new MentionIndex<>(
        mentions,
        mention -> isParticipant(mention) ? List.of(List.of(getUtterance(mention), mention.person)) : List.of());
    for (Mention mention : mentions) {
      Speaker speaker = speakers.getSpeaker(mention);
      speakersByUtterance.computeIfAbsent(getUtterance(mention), absent -> new HashSet<>()).add(speaker);
      if (isFirstPersonSingular(mention)) {
        firstPersonBySpeaker.computeIfAbsent(speaker, absent -> new ArrayList<>()).add(mention);
      }
      if (isSecondPerson(mention)) {
        secondPersonBySpeaker.computeIfAbsent(speaker, absent -> new ArrayList<>()).add(mention);
      }
    }
  }

  /** Add the clusters that the discourse constraints may mark as incompatible with `cluster`. */
  void addConstraintCandidates(CorefCluster cluster, Candidates candidates) {
    Set<Speaker> ownSpeakers = new HashSet<>();
    Set<Speaker> referents = new HashSet<>();
    for (Mention member : cluster.getCorefMentions()) {
      ownSpeakers.add(speakers.getSpeaker(member));
      referents.addAll(speakers.getReferents(member));
      if (document.docType == Document.DocType.ARTICLE) {
        addCoarguments(member, candidates);
      } else {
        addAdjacentUtterance(member, getUtterance(member) - 1, candidates);
        addAdjacentUtterance(member, getUtterance(member) + 1, candidates);
      }
    }
    ownSpeakers.forEach(speaker -> candidates.addClusters(speaker.references));
    referents.forEach(speaker -> candidates.addClusters(speaker.spokenMentions));
  }

  /** Add the antecedents that DiscourseMatch may link. A speaker and their "I" are constraint candidates. */
  void addLinkCandidates(CorefCluster cluster, Candidates candidates) {
    Mention representative = cluster.getRepresentativeMention();
    for (Mention member : cluster.getCorefMentions()) {
      speakers.getReferents(member).forEach(speaker -> candidates.addClusters(speaker.references));
    }
    if (isFirstPersonSingular(representative)) {
      addSameSpeaker(representative, firstPersonBySpeaker, candidates);
    }
    if (isSecondPerson(representative)) {
      addSameSpeaker(representative, secondPersonBySpeaker, candidates);
    }
    if (representative.person == Person.I || representative.person == Person.YOU) {
      Person addressee = representative.person == Person.I ? Person.YOU : Person.I;
      candidates.addMentions(utterancePersons.getMentions(List.of(getUtterance(representative) - 1, addressee)));
    }
    if (dictionaries.reflexivePronouns.contains(representative.headString)) {
      addCoarguments(representative, candidates);
    }
  }

  private void addCoarguments(Mention mention, Candidates candidates) {
    for (Mention other : document.getOrderedMentions().get(mention.sentNum)) {
      if (Rules.entitySubjectObject(mention, other)) {
        candidates.addCluster(other);
      }
    }
  }

  private void addAdjacentUtterance(Mention mention, int utterance, Candidates candidates) {
    if (speakers.getSpeaker(mention).isUnbound()
        || speakersByUtterance.getOrDefault(utterance, Set.of()).stream().anyMatch(Speaker::isUnbound)) {
      candidates.addClusters(utterances.getMentions(utterance));
    } else if (isParticipant(mention)) {
      candidates.addClusters(utterancePersons.getMentions(List.of(utterance, mention.person)));
    }
  }

  private void addSameSpeaker(Mention mention, Map<Speaker, List<Mention>> pronounsBySpeaker, Candidates candidates) {
    Speaker ownSpeaker = speakers.getSpeaker(mention);
    pronounsBySpeaker.forEach((speaker, pronouns) -> {
      if (ownSpeaker.mayEqual(speaker)) {
        candidates.addMentions(pronouns);
      }
    });
  }

  private boolean isFirstPersonSingular(Mention mention) {
    return mention.number == Dictionaries.Number.SINGULAR
        && dictionaries.firstPersonPronouns.contains(mention.lowercaseNormalizedSpanString());
  }

  private boolean isSecondPerson(Mention mention) {
    return dictionaries.secondPersonPronouns.contains(mention.lowercaseNormalizedSpanString());
  }

  private static boolean isParticipant(Mention mention) {
    return mention.person == Person.I || mention.person == Person.YOU || mention.person == Person.WE;
  }

  private static int getUtterance(Mention mention) {
    return mention.headWord.get(UtteranceAnnotation.class);
  }
}
