FROM python:3.13-slim
WORKDIR /app
RUN pip install --no-cache-dir uv
COPY . .
RUN uv sync --frozen --no-dev --no-editable --extra postgres --compile-bytecode --no-cache \
    && useradd --system waypost && install -d -o waypost -m 700 /data
USER waypost
ENV PATH=/app/.venv/bin:$PATH WAYPOST_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["waypost"]
CMD ["serve", "--host", "0.0.0.0"]
