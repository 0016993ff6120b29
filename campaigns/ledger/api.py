from campaigns.core.models import Entry, Subject
from campaigns.doors.endpoints import noun, read, read_list, verb
from campaigns.ledger import selectors, serializers, statements
from campaigns.ledger.models import Recurring
from campaigns.ledger.serializers import EntrySerializer
from campaigns.ledger.services import entries, recurring

urlpatterns = [
    *noun("accounts/", Subject, serializers.AccountSerializer),
    read(
        "accounts/<int:pk>/statement/",
        statements.statement,
        serializers.StatementSerializer,
        on=Subject,
        filters=serializers.StatementFilters,
    ),
    read_list(
        "entries/",
        selectors.entries,
        EntrySerializer,
        filters=serializers.EntryFilters,
        add=entries.post_entry,
    ),
    read("entries/<int:pk>/", selectors.one_entry, EntrySerializer, on=Entry),
    verb("entries/<int:pk>/void/", entries.void_entry),
    verb("split/", entries.split_sum),
    *noun(
        "recurring/",
        Recurring,
        serializers.RecurringSerializer,
        add=recurring.add_recurring,
        change=recurring.edit_recurring,
        remove=recurring.delete_recurring,
    ),
]
