"""The words of a question that say nothing of its subject, by language and without accents."""

_LISTS = {
    "en": """a an the this that these those any some i me my we us our you your he his she her it its they them their
        what which who whom whose when where why how there here about at by for from in into of off on onto to with
        and but or if so than then as am is are was were be been being have has had do does did can could may might must
        shall should will would s t d ll re ve m""",
    "de": """der die das den dem des ein eine einen einem einer eines ich wir du ihr er sie es man mein unser was wer wo
        wann warum wie welche welches an am auf aus bei fur im in mit nach von vom zu zum zur und oder aber wenn
        dass als bin ist sind war habe hat haben kann konnen muss soll sollen wird werden""",
    "es": """el la los las un una unos unas yo nosotros tu mi mis su sus se me nos lo le que quien donde cuando como
        cual a al con de del en para por y o pero si es son era esta estan hay ha han puedo puede debo debe""",
    "fr": """le la les l un une des je j nous tu vous il elle ils on mon ma mes notre nos se s ce c que qu qui quoi ou
        quand comment pourquoi quel quelle a au aux avec dans de d du en par pour sur et mais si est sont ai ont peut
        puis doit faut""",
}
STOP_WORDS = {language: frozenset(words.split()) for language, words in _LISTS.items()}
