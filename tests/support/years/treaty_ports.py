"""A year of Speed Treaty Ports, and the Spring in which the mother countries' first units arrive."""

SCRIPT = {
    "S1900M": {
        "britain": "A Del - Cal\nA Hong Kong - Fukien\nF Col - Lac\nF Singapore - Aceh\nF Wei holds",
        "france": "A Kwangchowan - Hainan\nF Cam Ranh - Gulf of Siam\nF Pon - Ban",
        "germany": "A Tsi - Kia\nF Rabaul - Kaiser-Wilhelmsland\nF Truk - Mic",
        "japan": "A Osaka - Sasebo\nF Tok - Tsu\nF Tai - For",
        "manchu": "A Pek - Hop\nA Yan - Inn\nA Har - Jeh",
        "russia": "A Alm - Tur\nA Irk - Ula\nA Vladivostok - Sakhalin\nF Por - Kor",
        "usa": "A Davao - Cebu\nF Man - Sul\nF Wake - Mic",
        "warlord": "A Chungking - Hunan\nA Kun - Kwe\nA Xin - Amd",
    },
    "F1900M": {
        "britain": "A Cal - Bhu\nA Fuk - Nin\nF Lac - Goa\nF Ace - Pal\nF Wei H",
        "france": "A Hai - Kwa\nF Gul - Siam (east coast)\nF Ban - Goa",
        "germany": "A Kia - Shanghai\nF Kai - Hol\nF Tru H",
        "japan": "A Sas - Han\nF Tsu C A Sas - Han\nF For - Can",
        "manchu": "A Hop - Tie\nA Jeh S A Hop - Tie\nA Inn - Mon",
        "russia": "A Tur - Tuv\nA Ula - Mon\nA Sak - Vla\nF Kor - Tie",
        "usa": "A Ceb - Mak\nF Sul C A Ceb - Mak\nF Wak - Emp",
        "warlord": "A Hun - Can\nA Kwe - Mac\nA Amd - Tib",
    },
    "W1900A": {
        "britain": "Build F Britain\nBuild F Sin\nBuild A Del",
        "france": "Build Fleet France",
        "germany": "Build F Germany\nBuild F Rab",
        "japan": "Build F Osa",
        "manchu": "Build A Pek",
        "russia": "Build Fleet Russia",
        "usa": "Build Army USA",
        "warlord": "Build A Chu\nBuild A Kun",
    },
    "S1901M": {
        "britain": "F Britain - Java Sea\nF Pal S F Britain - Java Sea\nA Del - Bom; A Bhu - Bur; A Nin H\n"
        "F Lac - Goa; F Sin - Sun; F Wei H",
        "france": "Fleet France to Arabian Sea\nF Ban - Goa\nA Kwa H\nF Sia H",
        "germany": "F Germany - Java Sea\nF Rab - Bis\nF Hol - Min\nF Tru H\nA Sha - Kia",
        "japan": "F Osa - Izu\nF For - Eas\nF Tsu - Yel\nA Han - Pyo",
        "manchu": "A Tie - Hop\nA Pek - Yan\nA Inn - Mon\nA Jeh - Por",
        "russia": "Fleet Russia to Sea of Okhotsk\nA Ula - Mon\nA Tuv S A Ula - Mon\nA Vla - Pyo\nF Kor - Por",
        "usa": "Army USA to Kurile Islands (convoyed by F Emp)\nF Emp C A USA - Kur\nF Sul - Sar\nA Mak H",
        "warlord": "A Hun - Can\nA Mac S A Hun - Can\nA Chu - Hen\nA Kun - Yun\nA Tib H",
    },
}
