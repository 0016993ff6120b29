from django.urls import path

from campaigns.dashboard.views import account, front, links, player, sharing, table

outside_campaigns = [
    path("", front.home, name="home"),
    path("account/", account.account),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token),
    path("p/<slug:secret>/", player.page),
    path("p/<slug:secret>/ledger.json", player.ledger_json),
    path("p/<slug:secret>/ledger.csv", player.ledger_csv),
]

urlpatterns = [
    path("", table.dashboard),
    path("history/", table.history),
    path("history/<int:number>/", table.action),
    path("coming/", table.coming),
    path("inbox/", table.inbox),
    path("rules/", table.rules),
    path("rules/<slug:label>/", table.rules),
    path("sharing/", sharing.sharing),
    path("sharing/invite/", sharing.invite),
    path("sharing/invitations/<int:pk>/withdraw/", sharing.withdraw),
    path("sharing/referees/<int:pk>/remove/", sharing.remove),
    path("change/", front.change_campaign),
    path("delete/", front.delete_campaign),
    path("links/<int:pk>/revoke/", links.revoke),
    *(
        path(f"{kind}s/<int:pk>/{tab}/", view, {"kind": kind})
        for kind in ("ship", "character")
        for tab, view in (("log", table.log), ("players", links.links), ("players/show", links.show))
    ),
]
