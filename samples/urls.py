from django.urls import path

from samples import views

outside_campaigns = [path("sample/<slug:preset>/", views.try_sample, name="try_sample")]
