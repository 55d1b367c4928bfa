"""The rules of conduct, which never touch adjudication. Their names are DPjudge's."""

CONDUCT = {
    "POWER_CHOICE": "Players may choose a power as they join.",
    "START_MASTER": "A full game waits for the Master's ACTIVATE.",
    "NO_PRESS": "Press goes only to and from the Master.",
    "PUBLIC_PRESS": "All press is broadcast.",
    "GREY_PRESS": "All press is anonymous.",
    "WHITE_GREY": "Press may be anonymous.",
    "FAKE_PRESS": "Press may name a false sender or false recipients.",
    "MUST_ORDER": "A power sends no press until its orders are in.",
    "FTF_PRESS": "Press is for movement phases only.",
    "MUTE_OBSERVERS": "Observers write only to the Master.",
    "EAVESDROP": "The Master secretly gets a copy of all press.",
    "DEFAULT_UNORDERED": "Once a power has given one move, its other units need no order to hold.",
    "NO_CHECK": "Illegal moves and retreats are accepted, and fail.",
    "HIDE_LATE_POWERS": "Only the Master is told who is late.",
    "NO_REVEAL": "Players stay anonymous after the game.",
    "CIVIL_DISORDER": "When the deadline and any grace are over, the phase runs with what is in.",
    "CD_DUMMIES": "The game never waits for a dummy power.",
    "ALWAYS_WAIT": "No phase runs before its deadline.",
    "REAL_TIME": "A phase runs the moment its last order is in.",
    "NO_DEADLINE": "There are no deadlines, and the Master runs each phase.",
    "PLAYER_DEADLINES": "Players may extend a deadline.",
    "NO_LATE_CHANGES": "Complete orders cannot be changed after the deadline.",
    "LATE_CHANGES": "Orders can be changed during grace, even under CIVIL_DISORDER.",
    "NO_ABSENCES": "Only the Master may SET ABSENCE.",
    "NO_DIAS": "A draw may leave out surviving powers.",
    "PROPOSE_DIAS": "The first vote for a draw is announced as a proposal, which anyone may veto.",
    "NO_DRAW": "The game cannot be drawn.",
}
DEFAULT_RULES = ("CIVIL_DISORDER",)
SECRET_RULES = ("EAVESDROP",)
OLD_NAMES = {"NO_PARTIAL": "PUBLIC_PRESS", "GRAY_PRESS": "GREY_PRESS", "WHITE_GRAY": "WHITE_GREY"}
# Switching one on switches the others of its group off.
_RIVALS = (
    {"GREY_PRESS", "WHITE_GREY"},
    {"ALWAYS_WAIT", "REAL_TIME"},
    {"NO_LATE_CHANGES", "LATE_CHANGES"},
    {"NO_DIAS", "PROPOSE_DIAS", "NO_DRAW"},
)
# DPjudge's other rules, which are refused by name.
_UNSUPPORTED = """
    SILENT_JOIN BLANK_BOARD FLEX_SETUP MOBILIZE SOLITAIRE YELLOW_PRESS LATE_SEND NO_LATE_RECEIVE TOUCH_PRESS
    REMOTE_PRESS BACKSEAT_PRESS EAVESDROP! PRESS_MASTER ALWAYS_CONFIRM BROADCAST_ORDERS SIGNAL_SUPPORT FICTIONAL_OK
    SHOW_PHANTOM ORDER_ANY PROXY_OK NO_PROXY COASTAL_CRAWL FRIENDLY_FIRE DUMMY_FIRE WEAK_BOUNCES UNITS_ADAPT HIBERNATE
    IMMOBILE_DUMMIES COASTAL_CONVOY PORTAGE_CONVOY SAFE_CONVOYS WEAK_CONVOYS CONVOY_BACK HOME_BUILDS NO_RETREAT
    GARRISON NO_RESERVES NO_MILITIA NO_FACTORIES NO_PARTISANS BLIND OWN_SCS_SEE NO_SCS_SEE NO_UNITS_SEE SEE_NO_SCS
    SEE_ALL_SCS SEE_NO_UNITS UNITS_SEE_SAME UNITS_SEE_OTHER MYOPIC VENETIAN GREEK TROJAN LIST_UNORDERED LIST_WAITERS
    HIDE_BUILDS HIDE_DUMMIES HIDE_EXTENDERS CIVIL_PREVIEW CD_BUILDS CD_RETREATS CD_SUPPORTS SMART_CD VASSAL_DUMMIES
    TORN_ALLEGIANCE NO_MINOR_WAIT JUMP_OFF_DAYS PREVIEW SILENT_ABSENCES HIDE_ABSENTEES HIDE_PROPOSER NO_QUARTER
    HOLD_WIN SHARED_VICTORY TEAM_VICTORY VICTORY_HOMES NO_EOG LAST_MAN_STANDING ANON_TRANSFER NO_TRANSFER ONE_TRANSFER
    NO_DONATIONS NO_LOOTING FLAT_TAX NO_HOARDING ZEROSUM EXCHANGE EBAYOLA HIDE_COST HIDE_OFFERS NO_LEDGERS
    PUBLIC_TOTALS DIRECT_ONLY LIMIT_OFFERS NO_SAVINGS NO_PLATEAU PAY_DUMMIES TOUCH_BRIBE REMOTE_BRIBE ZERO_FOREIGN
    RESTRICT_SIGNAL PAYOLA_CLASSIC PUBLIC_LISTS LIMIT_LISTS
"""
UNSUPPORTED = frozenset(_UNSUPPORTED.split())


def rivals_of(rule: str) -> set[str]:
    return {rival for group in _RIVALS if rule in group for rival in group}


def public(rule_names: list[str]) -> list[str]:
    return [name for name in rule_names if name not in SECRET_RULES]
