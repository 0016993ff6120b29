from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.doors.pages import made_once, signed_in
from samples import services
from samples.stories import STORIES


@require_POST
@signed_in
def try_sample(request: HttpRequest, preset: str) -> HttpResponse:
    if preset not in STORIES:
        raise Http404
    pk = made_once(request, preset, lambda: services.create(request.user, preset=preset).pk)
    return HttpResponseClientRedirect(f"/c/{pk}/")
