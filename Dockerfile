# docs/deploy.md has the commands. The image holds no lyrics: `data fetch` puts them in the /data volume.
FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY pyproject.toml uv.lock README.md ./
COPY bot bot
COPY data data
COPY models models
RUN UV_PROJECT_ENVIRONMENT=/opt/whosang uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
RUN useradd --create-home whosang && install -d -o whosang -m 700 /data
COPY --from=build /opt/whosang /opt/whosang
ENV PATH=/opt/whosang/bin:$PATH WHOSANG_HOME=/data
USER whosang
WORKDIR /data
VOLUME /data
ENTRYPOINT ["whosang"]
CMD ["run"]
