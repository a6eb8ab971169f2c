# WAYPOST_URL=https://wiki.example.org POSTGRES_PASSWORD=... docker compose -f deploy/compose.yaml up --scale worker=2
x-waypost: &waypost
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  volumes: ["data:/data"]
  environment:
    WAYPOST_URL: ${WAYPOST_URL:-http://127.0.0.1:8000}
    DATABASE_URL: postgres://waypost:${POSTGRES_PASSWORD:?}@database/waypost
    BROKER_URL: redis://broker:6379/0

services:
  web:
    <<: *waypost
    command: serve --host 0.0.0.0 --only web beat
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      database: {condition: service_healthy}
      broker: {condition: service_started}
  worker:
    <<: *waypost
    command: serve --only workers
    depends_on: [web]
  database:
    image: postgres:17
    restart: unless-stopped
    volumes: ["database:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: waypost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck: {test: pg_isready -h 127.0.0.1 -U waypost, interval: 3s, retries: 20}
  broker:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  database:
