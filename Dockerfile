FROM python:3.11-slim AS build
# --build-arg EXTRAS=[scan] adds what /cards scan needs for photos.
ARG EXTRAS=""
COPY . /source
RUN python -m venv /opt/rollkeep && /opt/rollkeep/bin/pip install --no-cache-dir "/source$EXTRAS"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data rollkeep && install -d -o rollkeep -g rollkeep -m 700 /data
COPY --from=build /opt/rollkeep /opt/rollkeep
ENV PATH=/opt/rollkeep/bin:$PATH ROLLKEEP_DB=/data/rollkeep.db ROLLKEEP_EXPANSIONS=/data/expansions
USER rollkeep
WORKDIR /data
VOLUME /data
ENTRYPOINT ["rollkeep"]
CMD ["run"]
