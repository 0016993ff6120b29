from django.urls import path

from ports import views

urlpatterns = [
    path("ships/<int:pk>/port/", views.port),
    path("characters/<int:pk>/port/", views.character),
    path("leads/", views.leads),
    path("leads/found/", views.leads, {"found": True}),
]
