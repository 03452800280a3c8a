"""The words in column names and labels that the guesses go by. All are in lower case."""

# ruff: noqa: RUF001 (the words are in many alphabets)


def _words(text: str) -> set[str]:
    """An underscore joins the words of a phrase."""
    return {word.replace("_", " ") for word in text.split()}


TARGET_WORDS = _words("target label class classes outcome y response result")
EVENT_WORDS = _words("""
    admit admitted approved attrition bought churn clicked default diagnosis died disease exited
    fraud pass passed purchased spam status stroke survived won
""")

YES_WORDS = _words("""
    yes y true t 1 + ✓ ✔ ☑ ✅ positive pos success successful pass passed win won present agree
    approved accepted admitted granted hired
    oui vrai ja wahr waar sí si sì sim verdadero verdadeiro vero tak ano áno da igen kyllä jah taip
    evet ya iya có ναι да так はい あり 有 是 예 네 نعم כן हाँ हां ใช่
""")
NO_WORDS = _words("""
    no n not non none never false 0 - ✗ ✘ ❌ negative neg fail failed failure loss lost absent
    disagree rejected denied declined refused control
    pas faux nein nicht kein falsch nee niet nej nei não nao falso nie ne nu nem ei hayır tidak
    không όχι нет не ні いいえ なし 無 无 否 不是 아니오 아니요 لا לא नहीं ไม่ใช่
""")
UNKNOWN_WORDS = _words("""
    unknown missing unsure not_sure don_t_know dont_know dk no_answer not_stated not_known pending
    unbekannt inconnu desconocido
""")
NEGATING_PREFIXES = ("un", "in", "im", "non", "dis")

COUNT_WORDS = _words("""
    freq frequency frequencies count counts n number cases total tally
    effectif effectifs fréquence anzahl häufigkeit frecuencia recuento frequência frequenza aantal
    antal liczba počet частота количество 度数 人数 频数
""")
TRIAL_WORDS = _words("""
    trials trial_count n total totals tested exposed treated attempts tries at_risk sample_size
    group_size applicants applications examined planted sown sent impressions visitors
    grand_total gesamt gesamtergebnis totale totaal essais versuche ensayos
""")
SUCCESS_WORDS = _words("""
    successes success succ yes y r events cases ncases positive positives dead deaths died killed
    numdead affected infected diseased responders responded admitted accepted approved passed pass
    wins won hits made germinated damaged defective conversions converted clicks incidence
    churned cured recovered
""")
FAILURE_WORDS = _words("""
    failures failure fail failed fails no controls ncontrols non_events negative negatives alive
    survived survivors numalive unaffected healthy rejected denied losses lost misses missed stayed
""")
FILLER_WORDS = _words("n no num number nr of count #")  # as in "n_dead"
PIVOT_WORDS = _words("count_of anzahl_von nombre_de cuenta_de contagem_de conteggio_di aantal_van")

NAME_WORDS = _words("name full_name nom nombre nome naam")
ID_WORDS = _words("id uuid guid")
SERIAL_WORDS = _words("number no nr num key code index row rownames serial #")
SUBJECT_WORDS = _words("""
    subject subj subjectid patient patientid pid participant ppt person individual respondent
    student pupil child customer client user userid employee player animal mouse rat donor
    household family cluster sujet sujeto sujeito paciente paziente proband teilnehmer
""")
TEXT_WORDS = _words("comment comments note notes remarks description")
CODE_WORDS = _words("""
    id code type kind category cat group region area zone district state country city zip zipcode
    postcode site centre center branch store department dept race ethnicity religion marital
    occupation job class pclass rank treatment arm condition method brand colour color
""")
