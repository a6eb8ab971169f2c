from wiki import markup
from wiki.threads.models import Post


def render_post(post: Post) -> str:
    return markup.render(post.text)
