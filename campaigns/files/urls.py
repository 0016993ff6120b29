from django.urls import path

from campaigns.files import downloads, views
from campaigns.files.serializers import LedgerExportFilters, SheetFilters, TableFilters

outside_campaigns = [path("import/", views.import_archive, name="import_archive")]

urlpatterns = [
    path("recap/", views.show_recap),
    path("files/", views.files),
    path("files/archive/", views.download, {"make": downloads.archive}),
    path("files/house-rules/", views.download, {"make": downloads.house_rules}),
    path("files/worlds/", views.download, {"make": downloads.all_worlds, "filters": SheetFilters}),
    path("files/table/", views.download, {"make": downloads.rule_table, "filters": TableFilters}),
    path(
        "files/ledger/<int:pk>/", views.download, {"make": downloads.ledger, "filters": LedgerExportFilters}
    ),
    *(
        path(f"{kind}s/<int:pk>/files/", views.account_files, {"kind": kind})
        for kind in ("ship", "character")
    ),
]
