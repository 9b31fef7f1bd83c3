"""Frequent function words, by which `conll2011.language` tells English from other languages.

Words that are common both in English and in another language (`a`, `in`, `to`) are in neither list.
"""


def _split_words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENGLISH_FUNCTION_WORDS = _split_words(
    """the and of that it you she they this these those with from by at not are were been be have has
    had would could should can did does his her him their them our your my its who what which when where
    why how there but or if than then because about into out up some any very just please thanks thank
    is was we for will I"""
)

FOREIGN_FUNCTION_WORDS = {
    language: _split_words(words)
    for language, words in {
        "Catalan": "el els la les i de del que amb per una és als però són aquest seva va en es",
        "Czech or Slovak": "se na je že v z ve o s k pro ale jak jsem jsou byl být si od po sa sú který",
        "Danish or Norwegian": "og det er en på til som af av ikke der den et han hun jeg har med de",
        "Dutch": "de het een en van ik te dat niet zijn op aan met voor er maar ze zij hij ook naar",
        "Finnish": "ja ei että se hän oli ovat mutta kun niin myös tai joka ole sen kuin",
        "French": "le la les de des du un une et est il elle ils elles que qui dans pas ne au sur nous je",
        "German": "der die das den dem des und ist nicht ein eine einen sie er es ich wir mit von zu auf im "
        "sich auch hier für sind ihr ihm ihn",
        "Hungarian": "az és hogy nem egy meg de csak volt már még ez azt vagy mint",
        "Indonesian": "yang di ini itu dengan untuk tidak dari dalam akan pada ke dia mereka adalah",
        "Italian": "il lo la le gli di che è e un una non del della con sono si nel alla ha lei lui",
        "Latin": "et est non ad cum quod ut sed qui quae enim esse sunt autem",
        "Lithuanian": "ir kad yra su į iš tai kaip buvo ar jis ji nuo apie",
        "Polish": "w nie na się z że jest jak ale po od przez dla są był jego oraz",
        "Portuguese": "o os de da das dos que e em um uma não com para por ele ela eles é na se ao",
        "Romanian": "și şi în de la cu că nu pe este un o din pentru să",
        "Spanish": "el la los las de del que y en un una es por con para se su al lo ella él ellos",
        "Swedish": "och att det är en på som av för inte den ett han hon jag har med",
        "Turkish": "ve bir bu da de için ile çok ama gibi daha o ne değil olarak",
    }.items()
}
