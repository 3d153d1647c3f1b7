"""A control for each rule, and the same rules as typed tokens."""

from collections.abc import Mapping

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QLineEdit

from bjtrainer.engine.rules import TOKENS, Rules, parse_rules
from bjtrainer.files.errors import BadInputError
from bjtrainer.ui.widgets.fields import form
from bjtrainer.ui.widgets.labels import set_tone
from bjtrainer.ui.widgets.panels import Panel
from bjtrainer.ui.widgets.segmented import Segmented

_WORDING: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "decks": ("Decks", {token: token[0] for token in TOKENS["decks"]}),
    "hits_soft_17": ("Dealer on soft 17", {"S17": "Stands", "H17": "Hits"}),
    "doubling": ("Double on", {"DOA": "Any two cards", "D9": "9 to 11", "D10": "10 or 11"}),
    "double_after_split": ("Double after split", {"DAS": "Yes", "NDAS": "No"}),
    "max_hands": ("Split up to", {"SP2": "2 hands", "SP3": "3 hands", "SP4": "4 hands"}),
    "resplit_aces": ("Resplit aces", {"RSA": "Yes", "NRSA": "No"}),
    "hit_split_aces": ("Hit split aces", {"HSA": "Yes", "NHSA": "No"}),
    "surrender": ("Surrender", {"NS": "None", "LS": "Late", "ES10": "Early, not v ace", "ES": "Early"}),
    "peek": ("Hole card", {"PEEK": "Dealer peeks", "ENHC": "None (European)"}),
    "blackjack_pays": ("Blackjack pays", {token: token for token in TOKENS["blackjack_pays"]}),
}


class RulesForm(Panel):
    changed = Signal()

    def __init__(self, rules: Rules) -> None:
        super().__init__("Rules")
        self.tokens = QLineEdit(str(rules), maxLength=200, placeholderText="6D H17 DAS LS")
        self.tokens.setAccessibleName("As tokens")
        self.fields = {field: Segmented(*wording) for field, wording in _WORDING.items()}
        self.body.addLayout(form(self.tokens, *self.fields.values()))
        self._show(rules)
        self.tokens.textEdited.connect(self._read_tokens)
        for field in self.fields.values():
            field.changed.connect(self._read_fields)

    def rules(self) -> Rules:
        """Raises BadInputError while the tokens are unknown or in conflict."""
        return parse_rules(self.tokens.text())

    def _show(self, rules: Rules) -> None:
        for field, token in zip(TOKENS, rules.tokens(), strict=True):
            self.fields[field].set_value(token)

    @Slot()
    def _read_tokens(self) -> None:
        try:
            self._show(self.rules())
            set_tone(self.tokens, "plain")
        except BadInputError:
            set_tone(self.tokens, "wrong")
        self.changed.emit()

    @Slot()
    def _read_fields(self) -> None:
        chosen = " ".join(field.value() for field in self.fields.values())
        try:
            self.tokens.setText(str(parse_rules(chosen)))
        except BadInputError:  # The conflict stays in sight until one of its sides is changed.
            self.tokens.setText(chosen)
        self._read_tokens()
