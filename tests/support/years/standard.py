"""A year of Standard, with a retreat."""

SCRIPT = {
    "S1901M": {
        "austria": "A Vie - Gal\nA Bud - Ser\nF Tri holds",
        "england": "F Lon - Nth; F Edi - Nwg; A Lvp - Yor",
        "france": "Hello judge,\nParis to Burgundy\nA Mar supports A Par - Bur\nF Bre - Mid\nThanks!",
        "germany": "A Mun - Bur\nA Ber - Kie\nF Kie - Den",
        "italy": "A Ven - Tyr\nA Rom - Ven\nF Nap - Ion",
        "russia": "A War - Gal\nA Mos - Ukr\nF Sev - Bla\nF Stp(sc) - Bot",
        "turkey": "A Con - Bul\nA Smy - Con\nF Ank - Black Sea",
    },
    "F1901M": {
        "austria": "A Vie - Gal\nA Ser - Gre\nF Tri H",
        "england": "A Yor - Nwy\nF Nth C A Yor - Nwy\nF Nwg - Bar",
        "france": "A Bur - Bel\nA Mar - Munich\nA Mar - Spa\nF Mao - Por",
        "germany": "A Mun - Ruh\nA Kie - Hol\nF Den - Swe",
        "italy": "A Ven - Tri\nA Tyr S A Ven - Tri\nF Ion - Tun",
        "russia": "A War - Gal\nF Sev - Rum\nA Ukr S F Sev - Rum\nF Bot - Swe",
        "turkey": "A Bul - Gre\nA Con - Bul\nF Ank - Bla",
    },
    "F1901R": {"austria": "F Tri - Alb"},
    "W1901A": {
        "england": "Build F Lon",
        "france": "Build A Par, F Bre, F Mar",
        "germany": "A MUN B\nF KIE B",
        "italy": "Build F Nap\nBuild A Ven",
        "russia": "Build F Stp (north coast)",
        "turkey": "Build F Smy",
    },
}
