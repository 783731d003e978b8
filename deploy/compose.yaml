# Placar on PostgreSQL, for a reverse proxy on the same machine. From the repository:
#   POSTGRES_PASSWORD=letters-and-digits docker compose -f deploy/compose.yaml up
name: placar
services:
  placar:
    build: ..
    restart: unless-stopped
    stop_grace_period: 20s
    depends_on:
      postgres: {condition: service_healthy}
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["backups:/data"]
    environment:
      PLACAR_DB: postgres://placar:${POSTGRES_PASSWORD:?choose a password}@postgres/placar
      PLACAR_ADDR: 0.0.0.0:8080
      PLACAR_BASE_URL: ${PLACAR_BASE_URL:-http://127.0.0.1:8080}
      PLACAR_TRUSTED_PROXY: 172.16.0.0/12 # the proxy's requests arrive from Docker's bridge
      PLACAR_BACKUP_FOLDER: /data
      # Compose passes on only what is listed. Each of these comes from the shell or from .env, if it is set there.
      PLACAR_DOMAIN:
      PLACAR_HTTP_ADDR:
      PLACAR_ACME_URL:
      PLACAR_ACME_CHECK_EVERY:
      PLACAR_LAN:
      PLACAR_LANG:
      PLACAR_PATIENCE:
      PLACAR_ADDRESS_RATE:
      PLACAR_METRICS_ADDR:
      PLACAR_BACKUP_EVERY:
      PLACAR_BACKUP_KEEP:
      PLACAR_SMTP:
      PLACAR_MAIL_FROM:
      PLACAR_WEBHOOK_ALLOW:
      PLACAR_DISCORD_TOKEN:
      PLACAR_DISCORD_APP_ID:
      PLACAR_DISCORD_CLIENT_SECRET:
      PLACAR_DISCORD_PUBLIC_KEY:
      PLACAR_DISCORD_API_URL:
      PLACAR_STRIPE_KEY:
      PLACAR_STRIPE_WEBHOOK_SECRET:
      PLACAR_STRIPE_API_URL:
  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: placar
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, placar]
      interval: 2s
      retries: 30
volumes:
  backups:
  postgres:
