FROM python:3.13-slim AS build
WORKDIR /src
COPY requirements.lock ./
RUN python -m venv /opt/tallykeeper \
    && /opt/tallykeeper/bin/pip install --no-cache-dir --require-hashes -r requirements.lock
COPY pyproject.toml README.md ./
COPY bot bot
COPY rules rules
COPY migrations migrations
RUN /opt/tallykeeper/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
# For the names of clocks in other scripts than the Latin one.
RUN apt-get update && apt-get install -y --no-install-recommends \
    fonts-dejavu-core fonts-wqy-microhei libfribidi0 && rm -rf /var/lib/apt/lists/*
RUN useradd --system --uid 10001 tallykeeper && install -d -o tallykeeper /data
COPY --from=build /opt/tallykeeper /opt/tallykeeper
ENV PATH=/opt/tallykeeper/bin:$PATH PYTHONUNBUFFERED=1
USER tallykeeper
# The default database is a file in the working directory.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["tallykeeper"]
CMD ["run"]
