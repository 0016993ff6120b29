from django.urls import path

from . import views

urlpatterns = [path("ships/<int:pk>/claims/", views.claims)]
