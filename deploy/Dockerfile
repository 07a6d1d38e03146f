# Build it from the top of the repository: docker build -f deploy/Dockerfile .
ARG BASE_IMAGE=python:3.11-slim

FROM $BASE_IMAGE AS build
WORKDIR /source
RUN python -m venv /opt/cluedo
COPY requirements.txt ./
RUN /opt/cluedo/bin/pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY accounts accounts
COPY cluedo_site cluedo_site
COPY core core
COPY games games
COPY locale locale
COPY moderation moderation
COPY tournaments tournaments
COPY static static
COPY templates templates
RUN /opt/cluedo/bin/pip install --no-cache-dir --no-deps .

FROM $BASE_IMAGE
COPY --from=build /opt/cluedo /opt/cluedo
# The files in a volume belong to this number, so it must never change.
RUN groupadd --system --gid 999 cluedo && useradd --system --uid 999 --gid 999 cluedo \
    && install -d -o cluedo -g cluedo -m 700 /data
USER 999:999
WORKDIR /data
ENV PATH=/opt/cluedo/bin:$PATH CLUEDO_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["cluedo"]
CMD ["serve", "--host", "0.0.0.0"]
