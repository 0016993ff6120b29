from django.urls import path

from society import views

urlpatterns = [path("characters/<int:pk>/standing/", views.standing)]
