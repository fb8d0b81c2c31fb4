"""What the referee's page asks for play by post."""

from msgspec import Struct

from affray.session.session import Session
from affray.session.story.markup import Style
from affray.session.views import transcript


class Post(Struct):
    text: str
    step: int  # that it goes up to


class ReadPost(Struct, tag="post"):
    style: Style
    secrets: bool
    since: int | None = None
    working: bool = False

    def serve(self, session: Session) -> Post:
        text = transcript.export(session, self.style, self.secrets, since=self.since, working=self.working)
        return Post(text, session.step)


class Posts(Struct, tag="posts"):
    add: int | None = None

    def serve(self, session: Session) -> list[int]:
        if self.add is not None:
            transcript.mark_posted(session, self.add)
        return transcript.posts(session)
