"""A dependency tree, indexed so that the cost of a query does not grow with the sentence length."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from conll2011.document import Sentence
from conll2011.errors import UserError
from j2n.grammar.words import NormalizedWords
from j2n.semantics.morphology import lemmatize


class Tree:
    """A parsed sentence, with its words and lemmas in lower case."""

    def __init__(self, sentence: Sentence) -> None:
        if sentence.tags is None or sentence.dependencies is None:
            raise UserError("lacks Penn POS tags or dependencies")
        self.sentence = sentence
        self.tags = sentence.tags
        self.words = [word.lower() for word in sentence.words]
        lemmas = sentence.lemmas or ("_",) * len(sentence)
        self.normalized_words = NormalizedWords(sentence.words)
        self.lemmas = [
            lemmatize(word, "NOUN") if lemma == "_" else lemma.lower()
            for word, lemma in zip(self.words, lemmas, strict=True)
        ]
        self.heads = [dependency.head for dependency in sentence.dependencies]
        self.relations = [dependency.relation for dependency in sentence.dependencies]
        self.children: list[list[int]] = [[] for _ in self.words]
        self._children_by_relation: dict[tuple[int, str], list[int]] = defaultdict(list)
        for token, head in enumerate(self.heads):
            if head >= 0:
                self.children[head].append(token)
                self._children_by_relation[head, self.relations[token]].append(token)
        self._index_subtrees()

    def _index_subtrees(self) -> None:
        """Compute each token's depth, and the extent of its subtree in the sentence and in preorder."""
        token_count = len(self.words)
        self.depths = [0] * token_count
        self._preorder: list[int] = []
        self._preorder_indexes = [0] * token_count
        stack = [token for token, head in enumerate(self.heads) if head < 0]
        while stack:
            token = stack.pop()
            self._preorder_indexes[token] = len(self._preorder)
            self._preorder.append(token)
            for child in self.children[token]:
                self.depths[child] = self.depths[token] + 1
                stack.append(child)
        if len(self._preorder) != token_count:
            raise UserError("has dependencies that form a cycle")

        self.first_descendants = list(range(token_count))
        self.last_descendants = list(range(token_count))
        self._subtree_sizes = [1] * token_count
        for token in reversed(self._preorder):
            if (head := self.heads[token]) >= 0:
                self.first_descendants[head] = min(
                    self.first_descendants[head], self.first_descendants[token]
                )
                self.last_descendants[head] = max(self.last_descendants[head], self.last_descendants[token])
                self._subtree_sizes[head] += self._subtree_sizes[token]

    def iter_ancestors(self, token: int) -> Iterator[int]:
        """Yield `token`, its head, and so on up to the root."""
        while token >= 0:
            yield token
            token = self.heads[token]

    def is_in_subtree(self, token: int, root: int) -> bool:
        return 0 <= self._preorder_indexes[token] - self._preorder_indexes[root] < self._subtree_sizes[root]

    def get_subtree(self, token: int) -> list[int]:
        start = self._preorder_indexes[token]
        return sorted(self._preorder[start : start + self._subtree_sizes[token]])

    def get_dependents(self, token: int, *relations: str) -> list[int]:
        return sorted(
            child for relation in relations for child in self._children_by_relation.get((token, relation), ())
        )

    def has_dependent(self, token: int, relation: str) -> bool:
        return (token, relation) in self._children_by_relation

    def get_children_near(self, token: int, position: int, max_per_side: int) -> list[int]:
        """Return at most `max_per_side` children of `token` on each side of `position`."""
        middle = bisect_left(self.children[token], position)
        return self.children[token][max(middle - max_per_side, 0) : middle + max_per_side]

    def get_adjacent_siblings(self, token: int) -> tuple[int, int]:
        """Return the previous and the next sibling, with -1 for a missing one."""
        if self.heads[token] < 0:
            return -1, -1
        siblings = self.children[self.heads[token]]
        index = bisect_left(siblings, token)
        return siblings[index - 1] if index else -1, siblings[index + 1] if index + 1 < len(siblings) else -1

    def get_marker(self, token: int) -> str:
        """Return the preposition, possessive ending or subordinator of the token's phrase."""
        return "_".join(self.words[child] for child in self.get_dependents(token, "case", "mark"))

    def get_argument_tokens(self, token: int, predicate: int) -> list[int]:
        """Return the subtree of `token` without outer punctuation and the branch containing `predicate`."""
        children = self.children[token]
        if self.is_in_subtree(predicate, token):
            # A light verb, or the head of a compound, whose other dependents are not part of the argument.
            modifiers = self.get_dependents(token, "det", "amod")
            children = [child for child in modifiers if not self.is_in_subtree(predicate, child)]
        words = sorted([token, *(word for child in children for word in self.get_subtree(child))])
        content = [word for word in words if word == token or self.tags[word] not in (",", ".", ":")]
        return [word for word in words if content[0] <= word <= content[-1]]

    def find_path(self, start: int, end: int) -> tuple[list[int], list[int]]:
        """Return the tokens up from `start` and down to `end`, excluding their lowest common ancestor."""
        up: list[int] = []
        down: list[int] = []
        while start != end:
            if end < 0 or (start >= 0 and self.depths[start] >= self.depths[end]):
                up.append(start)
                start = self.heads[start]
            else:
                down.append(end)
                end = self.heads[end]
        return up, down[::-1]
