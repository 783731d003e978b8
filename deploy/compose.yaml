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
      PLACAR_BASE_URL: ${PLACAR_BASE_URL:-http://127.0.0.1:8080}
      PLACAR_TRUSTED_PROXY: 172.16.0.0/12 # the proxy's requests arrive from Docker's bridge
      PLACAR_BACKUP_FOLDER: /data
      PLACAR_DISCORD_TOKEN:
      PLACAR_DISCORD_CLIENT_SECRET:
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
