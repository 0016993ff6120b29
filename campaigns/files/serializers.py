from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.actions import require_on
from campaigns.core.fields import TOO_LARGE, ChoiceField, DateField, InGame, Order, Owned, UploadField
from campaigns.doors.fitting import Fields, hide
from campaigns.doors.problems import sentences
from campaigns.files import tables
from campaigns.files.archive import layout
from campaigns.files.ledgers.dates import DAY_FIRST, MONTH_FIRST
from campaigns.files.ledgers.importing import opening_entries
from campaigns.ledger.fields import AccountField
from campaigns.worlds.models import Sector

MORE = {"section": "If the file needs it"}
IN_PARTS = (
    "Split the ledger by date (an export can take only some dates), and import the parts oldest first. "
    "To move a whole campaign, use its archive."
)


class SheetOrder(Order):
    file = UploadField(label="CSV or xlsx file", style={"wide": True})
    sheet = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="Of a workbook that has several.", style=MORE
    )


class LedgerFile(UploadField):
    def to_internal_value(self, data: Any) -> Any:
        try:
            return super().to_internal_value(data)
        except serializers.ValidationError as error:
            if error.get_codes() != [TOO_LARGE]:
                raise
            raise serializers.ValidationError(
                f"{next(sentences(error.detail))} {IN_PARTS}", TOO_LARGE
            ) from error


class LedgerOrder(SheetOrder):
    file = LedgerFile(label="CSV or xlsx file", style={"wide": True})
    replace_opening = serializers.BooleanField(
        label="Replace the opening cash",
        default=False,
        help_text="For a sheet that goes back to the beginning, so that nothing counts twice.",
    )
    date_order = ChoiceField(
        [(DAY_FIRST, "The day"), (MONTH_FIRST, "The month")],
        label="In 01/02/2300, first comes",
        default="",
        allow_blank=True,
        style={**MORE, "blank": "Work it out"},
    )
    check_balance = serializers.BooleanField(label="Check the balance column", default=True, style=MORE)

    def fit(self, fields: Fields) -> None:
        account: Any = self.instance
        if not opening_entries(self.game, account):
            hide(fields, "replace_opening")
        if self.game.calendar.date_format == "day_year":
            hide(fields, "date_order")


class WorldsOrder(SheetOrder):
    sector = Owned(
        Sector,
        default=None,
        allow_null=True,
        help_text="For rows that name none.",
        style={**MORE, "blank": "Any"},
    )


class TableField(InGame, ChoiceField):
    def __init__(self, **arguments: Any) -> None:
        super().__init__([(name, str(table)) for name, table in tables.every_table().items()], **arguments)

    def to_internal_value(self, data: Any) -> Any:
        table = tables.every_table().get(super().to_internal_value(data))
        if table is None:
            self.fail("required")
        require_on(self.game, table.app)
        return table


class TableOrder(SheetOrder):
    table = TableField()
    add = serializers.BooleanField(label="Add to the table's rows, instead of replacing them", default=False)

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        return {"table": fields.pop("table"), **fields}

    def fit(self, fields: Fields) -> None:
        fields["table"].choices = [(table.name, str(table)) for table in tables.in_play(self.game)]


class RulebookOrder(Order):
    file = UploadField(label="House rules file", style={"wide": True})
    switch_subsystems = serializers.BooleanField(label="Also switch on the same subsystems", default=False)


class ArchiveField(UploadField):
    LARGEST = layout.LARGEST


class ArchiveOrder(serializers.Serializer):
    file = ArchiveField()
    name = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="In place of the archive's own."
    )
    preview = serializers.BooleanField(default=False, help_text="Check the archive, and keep nothing.")


class SheetFilters(Order):
    """Which kind of file to download."""

    KINDS: tuple[str, ...] = ("csv", "xlsx")

    blank = serializers.BooleanField(default=False, help_text="Only the headings, as a template to fill in.")

    def get_fields(self) -> dict[str, Any]:
        # `as` cannot be the name of an attribute.
        return {"as": ChoiceField(self.KINDS, source="kind", default="csv"), **super().get_fields()}


class Span(Order):
    since = DateField(required=False, label="From", style={"placeholder": ""})
    until = DateField(required=False, label="To")

    def validate(self, attrs: Mapping[str, Any]) -> Any:
        end = min(attrs.get("until", self.game.day), self.game.day)
        if attrs.get("since", end) > end:
            raise serializers.ValidationError({"since": f"Give a date no later than {self.game.date(end)}."})
        return attrs


class LedgerExportFilters(SheetFilters, Span):
    KINDS = (*SheetFilters.KINDS, "beancount")


class TableFilters(SheetFilters):
    table = TableField()


class RecapFilters(Span):
    account = AccountField(required=False, label="About", style={"blank": "Everyone"})


class ImportReport(Order):
    imported = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField())


class ImportedLine(Order):
    date = DateField(source="day")
    memo = serializers.CharField()
    amount = serializers.IntegerField()


class LedgerReport(ImportReport):
    since = DateField(source="first_day")
    until = DateField(source="last_day")
    money_in = serializers.IntegerField()
    money_out = serializers.IntegerField()
    opening_replaced = serializers.IntegerField()
    balance = serializers.IntegerField(help_text="The account's, afterwards.")
    lines = ImportedLine(many=True, help_text="The first few.")


class WorldsReport(ImportReport):
    added = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    sectors = serializers.ListField(child=serializers.CharField(), help_text="Those added.")


class TableReport(ImportReport):
    table = serializers.CharField()
    before = serializers.IntegerField(help_text="How many rows it had.")
    after = serializers.IntegerField()


class RulebookReport(Order):
    changed = serializers.ListField(child=serializers.CharField())


class TableSerializer(Order):
    name = serializers.CharField()
    title = serializers.CharField(source="*")


class RecapEvent(Order):
    date = DateField(source="day")
    text = serializers.CharField()


class RecapBooks(Order):
    name = serializers.CharField()
    opening = serializers.IntegerField()
    categories = serializers.DictField(child=serializers.IntegerField())
    closing = serializers.IntegerField()


class RecapSerializer(Order):
    since = DateField()
    until = DateField()
    events = RecapEvent(many=True)
    more_events = serializers.IntegerField()
    accounts = RecapBooks(many=True)
    markdown = serializers.CharField()
