from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.core import idempotency
from campaigns.doors.action_form import fresh_key
from campaigns.doors.pages import signed_in
from samples import services
from samples.stories import STORIES


@require_POST
@signed_in
def try_sample(request: HttpRequest, preset: str) -> HttpResponse:
    if preset not in STORIES:
        raise Http404
    # Back, then another sample, sends the old key: that is a new campaign, not a repeat.
    key = f"{request.POST.get('_key', fresh_key())[:20]!a}"[:100] + preset
    pk = idempotency.once(
        request.user.pk or 0, key, None, lambda: services.create(request.user, preset=preset).pk
    )
    return HttpResponseClientRedirect(f"/c/{pk}/")
