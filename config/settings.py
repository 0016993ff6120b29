import os
import secrets
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

env = environ.Env()

# The forecast's matrices are small: more threads would only spin, and fight the server's own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SUBSYSTEMS = [
    "economy.finance",
    "economy.trade",
    "ports",
    "hauling",
    "society",
]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "campaigns.core",
    "campaigns.access",
    "campaigns.doors",
    "campaigns.ledger",
    "campaigns.worlds",
    "campaigns.fleet",
    "campaigns.dashboard",
    "campaigns.files",
    *SUBSYSTEMS,
]

# The `starpurser` command and manage.py fill in these three; importing the settings starts nothing.
SECRET_KEY = env.str("STARPURSER_SECRET_KEY", default=secrets.token_hex(32))
ALLOWED_HOSTS = env.list("STARPURSER_ALLOWED_HOSTS", default=[".localhost", "127.0.0.1", "[::1]"])
DATABASES = {"default": env.db("DATABASE_URL", default="postgres:///starpurser")}
DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 24}
# Django turns prepared statements off. Those that `core.compiled` asks for need it on; no others are affected.
DATABASES["default"]["OPTIONS"]["prepare_threshold"] = 5
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Where phones on the local network reach this server, when it listens there.
SHARED_URL = env.str("STARPURSER_SHARED_URL", default="")
# The address of a public host, behind a proxy that speaks HTTPS for it.
PUBLIC_URL = env.str("STARPURSER_PUBLIC_URL", default="").rstrip("/").lower()
if PUBLIC_URL:
    ALLOWED_HOSTS = [*ALLOWED_HOSTS, urlsplit(PUBLIC_URL).hostname]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

DEBUG = env.bool("STARPURSER_DEBUG", default=False)
USE_I18N = False
TIME_ZONE = "UTC"
ROOT_URLCONF = "config.urls"

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaigns.access.privacy.unlisted",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "campaigns.doors.templating.environment",
            "context_processors": ["campaigns.doors.templating.csrf"],
        },
    },
    # For the script that drf-spectacular brings.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]

# Browsers keep static files for good, so their address changes whenever one of them does.
_newest_asset = max(path.stat().st_mtime for path in (_assets / "static").rglob("*"))
STATIC_URL = f"/static/{version('starpurser')}-{int(_newest_asset):x}/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign_in"
PASSWORD_RESET_TIMEOUT = 24 * 3600
# By name and address together: by either alone, a stranger could lock a referee, or a whole club, out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaigns.access.referees.throttled_name"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "access/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "campaigns.access.referees.AnyCaseBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Cookies ignore the port, so the usual names would clash with any other Django site on this machine.
SESSION_COOKIE_NAME = "starpurser_session"
CSRF_COOKIE_NAME = "starpurser_csrf"
SESSION_ENGINE = "campaigns.access.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["campaigns.access.tokens.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["campaigns.access.tokens.TokenAllows"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [
        "campaigns.doors.parsing.LimitedJSONParser",
        "rest_framework.parsers.MultiPartParser",
        "rest_framework.parsers.FormParser",
    ],
    "DEFAULT_SCHEMA_CLASS": "campaigns.doors.schema.Schema",
    "EXCEPTION_HANDLER": "campaigns.doors.problems.handle",
    "COERCE_DECIMAL_TO_STRING": False,
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Starpurser",
    "DESCRIPTION": "The books of science-fiction tabletop campaigns. `starpurser token NAME` prints a token.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": r"/api/v1(/campaigns/\{campaign\})?",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Choices stay beside their fields: many different ones share a name such as `kind`.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "campaigns.access.privacy.RedactingFormatter"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": []},
        "axes": {"level": "ERROR"},
        # Refusals and missing pages are everyday events.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
