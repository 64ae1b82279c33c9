services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      METRICS_HOST: 0.0.0.0
      METRICS_PORT: "9100"
    volumes:
      - data:/data
    # Longer than the 20 seconds that the bot allows itself to answer what it has heard.
    stop_grace_period: 30s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:9100/healthz", timeout=8)
      interval: 30s
      timeout: 10s
      start_period: 60s
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tallykeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -U, tallykeeper]
      interval: 5s

volumes:
  data:
  postgres:
