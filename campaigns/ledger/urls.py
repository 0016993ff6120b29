from django.urls import path

from campaigns.ledger import views

urlpatterns = [
    path("accounts/suggestions/", views.suggestions),
    *(
        path(f"{kind}s/<int:pk>/{tab}", view, {"kind": kind})
        for kind in ("ship", "character")
        for tab, view in (("", views.ledger), ("statement/", views.statement))
    ),
]
