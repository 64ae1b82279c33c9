FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml README.md ./
COPY bot bot
COPY rules rules
COPY migrations migrations
RUN python -m venv /opt/tallykeeper && /opt/tallykeeper/bin/pip install --no-cache-dir ".[postgres]"

FROM python:3.13-slim
RUN useradd --system --uid 10001 tallykeeper && install -d -o tallykeeper /data
COPY --from=build /opt/tallykeeper /opt/tallykeeper
ENV PATH=/opt/tallykeeper/bin:$PATH PYTHONUNBUFFERED=1
USER tallykeeper
# The default database is a file in the working directory.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["tallykeeper"]
CMD ["run"]
