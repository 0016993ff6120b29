from django.urls import path

from economy.trade import views

urlpatterns = [
    path("ships/<int:pk>/market/", views.market),
    path("ships/<int:pk>/market/destinations/", views.destinations),
    path("ships/<int:pk>/market/estimate/", views.estimate),
]
