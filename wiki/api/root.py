from importlib.metadata import version
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, RequestDataTooBig, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError
from ninja.openapi.schema import OpenAPISchema
from ninja.security import HttpBearer

from wiki import hooks
from wiki.api.examples import add_examples
from wiki.api.models import Token
from wiki.core.types import Reader


class PersonalToken(HttpBearer):
    """Sets `request.user` from the token alone. Cookies count for nothing, so no request can be forged."""

    def __call__(self, request: HttpRequest) -> Reader | None:
        if "Authorization" not in request.headers and request.method == "GET":
            request.user = AnonymousUser()
            return request.user
        return super().__call__(request)

    def authenticate(self, request: HttpRequest, token: str) -> Reader | None:
        found = Token.use(token, Token.Scope.READ, Token.Scope.WRITE)
        if found is None:
            return None
        if found.scope == Token.Scope.READ and request.method != "GET":
            raise HttpError(403, "This token may only read.")
        request.user = found.user
        return found.user


class Api(NinjaAPI):
    def get_openapi_schema(self, **kwargs: Any) -> OpenAPISchema:
        description = super().get_openapi_schema(**kwargs)
        add_examples(description)
        return description


api = Api(
    title="Waypost",
    version=version("waypost"),
    description="Make a token under *Tokens* in your account menu. Without one, you read what a visitor reads.",
    urls_namespace="wiki_api",
    auth=PersonalToken(),
    docs=Swagger(settings={"validatorUrl": None}),
)
for router in hooks.api_routers:
    api.add_router("", router)


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return api.create_response(request, {"detail": "The API has no such call. See its openapi.json."}, status=404)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"detail": "It does not exist, or you may not see it."}, status=404)


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return api.create_response(request, {"detail": "You may not do that here."}, status=403)


@api.exception_handler(RequestDataTooBig)
def too_large(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return api.create_response(request, {"detail": "The body is too large."}, status=413)


@api.exception_handler(ValidationError)
def refused(request: HttpRequest, error: ValidationError) -> HttpResponse:
    fields = getattr(error, "message_dict", {"": error.messages})
    detail = [{"loc": ["body", field], "msg": message} for field, said in fields.items() for message in said]
    return api.create_response(request, {"detail": detail}, status=429 if getattr(error, "code", "") == "rate" else 422)
