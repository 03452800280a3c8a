"""Where the answers of a rating scale stand, from their words: "strongly disagree" is -3."""

import math
import re
import unicodedata

# English, German, French, Spanish, Portuguese, Italian and Dutch, without accents.
POSITIONS = {
    -5: "none never nie niemals jamais nunca mai nooit keine aucun ninguno nenhum terrible awful "
    "pessimo pesimo ungenugend",
    -2: "disagree dissatisfied unsatisfied unhappy unlikely unimportant difficult hard negative "
    "poor bad low small short mild worse rarely seldom beginner cold weak "
    "unzufrieden unwichtig unwahrscheinlich schlecht niedrig gering klein selten lehne mangelhaft "
    "desaccord insatisfait mauvais faible bas petit rarement "
    "desacuerdo insatisfecho improbable malo mala bajo baja pequeno leve raramente "
    "discordo insatisfeito ruim mau baixo baixa "
    "disaccordo insoddisfatto scarso cattivo basso piccolo "
    "oneens ontevreden slecht laag zelden",
    -0.5: "fair occasionally gelegentlich ausreichend passable",
    0: "neutral neither undecided average medium middle moderate normal ok okay same sometimes "
    "intermediate weder teils mittel manchmal befriedigend neutre ni moyen moyenne modere parfois "
    "neutro indiferente regular medio media moderado veces nem vezes ne volte neutrale "
    "neutraal noch gemiddeld soms",
    2: "agree satisfied happy likely important easy positive good high large big long severe "
    "better often frequently advanced hot strong "
    "stimme trifft zufrieden wichtig wahrscheinlich gut hoch gross oft haufig "
    "accord satisfait bon bien eleve haut grand souvent "
    "acuerdo satisfecho probable importante bueno buena alto alta grande grave menudo "
    "frecuentemente concordo satisfeito bom boa frequentemente "
    "accordo soddisfatto buono spesso eens tevreden goed hoog groot vaak",
    2.5: "usually meistens",
    5: "always immer toujours siempre sempre altijd excellent ausgezeichnet excelente otimo "
    "ottimo eccellente uitstekend expert",
    6: "outstanding",
}
FACTORS = {
    2: "extremely ausserst extremement extremadamente",
    1.5: "strongly very completely totally highly much extra sehr voll uberhaupt gar vollig tres "
    "tout totalement muy totalmente completamente muito fortemente molto zeer helemaal",
    0.75: "quite fairly mostly almost moderately ziemlich assez bastante casi abbastanza",
    0.5: "somewhat slightly rather eher etwas plutot algo parcialmente enigszins",
    -0.5: "peu poco pouco wenig",
    -1: "not nicht pas no nao non niet",
    -1.5: "nada",
}
_POSITION = {word: place for place, words in POSITIONS.items() for word in words.split()}
_FACTOR = {word: factor for factor, words in FACTORS.items() for word in words.split()}
FILLERS = re.compile("a|ab|as|d|de|del|du|em|en|fait|ganz|i|ich|mee|und|zu")


def position_on_scale(label: str) -> float | None:
    """None unless every word is known."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label.casefold()))
    plain = plain.replace("not very", "not somewhat").replace("at all", "very")
    words = [word for word in re.findall(r"[^\W_]+", plain) if not FILLERS.fullmatch(word)]
    places = [_POSITION[word] for word in words if word in _POSITION]
    if 0 in places and (len(words) == 1 or len(places) > 1):  # as in "neither good nor bad"
        return 0
    factors = [_FACTOR[word] for word in words if word in _FACTOR]
    if len(places) != 1 or len(factors) != len(words) - 1:
        return None
    return places[0] * math.prod(factors)
