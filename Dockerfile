FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 10001 holdem \
    && install -d -o holdem -g holdem /data

USER holdem
WORKDIR /data
VOLUME /data
# DATABASE_PATH stays unset, so that the bot still refuses a host that would wipe /data.
ENTRYPOINT ["holdem"]
CMD ["run"]
