"""Settings. Operators change them through the environment; docs/settings.md lists the names."""

from typing import Any

from .config import databases, environment, mail_settings, paths, url_settings

BASE_DIR = paths.ASSETS_DIR
environment.read_env_file(environment.env_file(paths.ENV_FILE))
environment.refuse_misspelt_names()
environment.refuse_unread_names()

DEBUG = False
DATA_DIR = environment.data_dir(paths.DATA_DIR)
SECRET_KEY = environment.given_secret_key() or environment.secret_key(DATA_DIR)
RATE_LIMITS = environment.switch("CLUEDO_RATE_LIMITS", "on")

# Addresses

CLUEDO_URL = url_settings.site_url()
# What links in mail start with. Without CLUEDO_URL, `serve` puts its own address here.
SITE_URL = CLUEDO_URL or "http://127.0.0.1:8000"
# `serve` puts its host and port here, for the system checks.
SERVE_ADDRESS: tuple[str, int] | None = None
# A list cannot say "any IP address", so `cluedo_site.server.hosts` does this check instead.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [CLUEDO_URL] if CLUEDO_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = CLUEDO_URL.startswith("https:")
if SESSION_COOKIE_SECURE:
    # `serve` speaks no TLS, so such a site has a proxy. See `cluedo_site.server.hosts`.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, CLUEDO_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # HSTS for subdomains, and its preload list, would bind the owner's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
TRUSTED_PROXIES = environment.trusted_proxies(CLUEDO_URL)

# Cookies. Under Django's names, another Django site on any port of this host would overwrite them.

SESSION_COOKIE_NAME = "cluedo_session"
CSRF_COOKIE_NAME = "cluedo_csrf"
LANGUAGE_COOKIE_NAME = "cluedo_language"
MESSAGE_STORAGE = "cluedo_site.message_storage.MessageStorage"
# Long enough to stay signed in through a game that takes weeks.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

# The application

INSTALLED_APPS = [
    "cluedo_site",
    # Before games, so that its hooks run first and take their locks in the usual order.
    "tournaments",
    "games",
    "accounts",
    "accounts.notifications",
    "moderation",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.usersessions",
    "channels",
    "django_htmx",
    # For the files of the API's page, which would otherwise load from another site.
    "ninja",
    # Without discovery, which would put allauth's secrets and session keys on show.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "cluedo_site.middleware.request_log.RequestLogMiddleware",
    # Early, because an error response from any later middleware reads `request.htmx`.
    "django_htmx.middleware.HtmxMiddleware",
    "cluedo_site.operations.health.HealthCheckMiddleware",
    "cluedo_site.server.hosts.KnownHostMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "cluedo_site.server.bundles.BundleMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "cluedo_site.middleware.caching.NoStoreMiddleware",
    "csp.middleware.CSPMiddleware",
    "cluedo_site.middleware.resubmissions.ResubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "core.rate_limits.RateLimitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.VisitMiddleware",
    "accounts.middleware.LockoutMiddleware",
    "accounts.middleware.GuestMiddleware",
    "games.middleware.CastMiddleware",
    "games.middleware.SharedDeviceMiddleware",
    "accounts.middleware.LimitStatusMiddleware",
    "cluedo_site.errors.ErrorResponseMiddleware",
]

ROOT_URLCONF = "cluedo_site.urls"
ASGI_APPLICATION = "cluedo_site.asgi.application"
CSRF_FAILURE_VIEW = "cluedo_site.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 128 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.mail",
                "accounts.context_processors.inbox",
                "accounts.context_processors.announcement",
            ],
        },
    },
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Buttons are laid over the board with style attributes.
        "style-src-attr": ["'unsafe-inline'"],
        "style-src-elem": ["'self'"],
        # Only for Firefox before 108, which knows neither of those two.
        "style-src": ["'self'", "'unsafe-inline'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    },
}

# Static files are served from where they lie, so there is no build step.

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "cluedo_site.server.static_files.FingerprintedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

# Storage

DATABASES = {"default": databases.configured(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = url_settings.redis_url()
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}
CHANNEL_LAYERS: dict[str, Any] = {
    "default": {"BACKEND": "core.realtime.local_layer.LocalChannelLayer"}
}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
if REDIS_URL:
    # Channels, unlike keys, are shared by all the numbered databases of a Redis server.
    REDIS_CHANNEL = f"cluedo.{url_settings.redis_database(REDIS_URL)}"
    CACHES["default"] = {
        "BACKEND": "core.cache.FallbackCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": REDIS_TIMEOUTS,
    }

# Mail

_mail = mail_settings.configured()
MAIL_ENABLED = bool(_mail)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
globals().update(_mail)
DEFAULT_FROM_EMAIL = mail_settings.sender(CLUEDO_URL)

# Push

PUSH_HOSTS = environment.push_hosts()

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.NameOrEmailBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.signing_in.LoginForm",
    "signup": "accounts.forms.signing_in.SignupForm",
    "change_password": "accounts.forms.signing_in.ChangePasswordForm",
    "reset_password": "accounts.forms.signing_in.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"} if MAIL_ENABLED else {"username"}
ACCOUNT_SIGNUP_FIELDS = [
    "username*",
    *(["email"] if MAIL_ENABLED else []),
    "password1*",
    "password2*",
]
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL_ENABLED else "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
# allauth's other limits would stop a classroom, lose the form, or refuse in silence.
# `accounts.services.sign_in_limits` and `accounts.services.email_addresses` have ours.
_OURS = (
    "change_password",
    "confirm_email",
    "login",
    "reauthenticate",
    "reset_password",
    "reset_password_from_key",
    "signup",
)
ACCOUNT_RATE_LIMITS = RATE_LIMITS and dict.fromkeys(_OURS) | {"login_failed": "5/300s/key"}
# A borrowed browser must not be enough to take an account over.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_EMAIL_NOTIFICATIONS = MAIL_ENABLED
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
MFA_TOTP_ISSUER = "Cluedo"
MFA_TOTP_TOLERANCE = 1
# Addresses are optional here, and two-factor codes must not wait for one.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_FORMS = {
    "activate_totp": "accounts.forms.two_factor.ActivateForm",
    "authenticate": "accounts.forms.two_factor.AuthenticateForm",
    "reauthenticate": "accounts.forms.two_factor.ReauthenticateForm",
}

# Language and time

LANGUAGE_CODE = "en-gb"
# Only languages that the whole site is translated into, or pages would come out half and half.
LANGUAGES = [
    ("en-gb", "English (UK)"),
    ("en-us", "English (US)"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
]
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "cluedo_site.logs.RedactingFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Only this site's loggers say more when asked. Libraries would print addresses and data.
        "cluedo_site": {"level": environment.log_level()},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
    },
}
