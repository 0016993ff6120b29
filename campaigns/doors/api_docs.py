"""The OpenAPI schema, and the page that shows it."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView


@cache
def _written(renderer: Any) -> bytes:
    """Once, since it takes over half a second, and anyone may ask."""
    return bytes(renderer().render(SchemaGenerator().get_schema(public=True), renderer_context={}))


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        kind: Any = type(request.accepted_renderer)
        return HttpResponse(_written(kind), content_type=kind.media_type)


schema = SchemaView.as_view()
page = SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="doors/api_docs.html")
