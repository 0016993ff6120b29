from django.urls import path

from campaigns.dashboard.views import account, dashboard, history, home, links, player, rules, sharing

outside_campaigns = [
    path("", home.home, name="home"),
    path("account/", account.account),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token),
    path("p/<slug:secret>/", player.page),
    path("p/<slug:secret>/ledger.json", player.ledger_json),
    path("p/<slug:secret>/ledger.csv", player.ledger_csv),
]

urlpatterns = [
    path("", dashboard.dashboard),
    path("history/", history.history),
    path("history/<int:number>/", history.action),
    path("coming/", dashboard.coming),
    path("inbox/", history.inbox),
    path("rules/", rules.rules),
    path("rules/<slug:label>/", rules.rules),
    path("sharing/", sharing.sharing),
    path("sharing/invite/", sharing.invite),
    path("sharing/invitations/<int:pk>/withdraw/", sharing.withdraw),
    path("sharing/referees/<int:pk>/remove/", sharing.remove),
    path("change/", rules.change_campaign),
    path("delete/", rules.delete_campaign),
    path("links/<int:pk>/revoke/", links.revoke),
    *(
        path(f"{kind}s/<int:pk>/{tab}/", view, {"kind": kind})
        for kind in ("ship", "character")
        for tab, view in (("log", history.log), ("players", links.links), ("players/show", links.show))
    ),
]
