<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:dc="http://purl.org/dc/terms/">
  <id>{{ id }}</id>
  <title>{{ title }}</title>
  <updated>{{ updated|date:"c" }}</updated>
  <author><name>{{ request.get_host }}</name></author>
  <link rel="self" type="{{ content_type }}" href="{{ request.get_full_path }}"/>
  <link rel="start" type="application/atom+xml;profile=opds-catalog;kind=navigation" href="{{ start_url }}"/>
  <link rel="search" type="application/opensearchdescription+xml" href="{{ search_url }}"/>
  {% if rows.has_next %}
    <link rel="next" type="{{ content_type }}" href="{{ request.path }}{% querystring page=rows.next_page_number %}"/>
  {% endif %}
  {% for title, url, type, uuid in shelves %}
    <entry>
      <id>{{ uuid.urn }}</id>
      <title>{{ title }}</title>
      <updated>{{ updated|date:"c" }}</updated>
      <content type="text">{{ title }}</content>
      <link rel="subsection" type="{{ type }}" href="{{ url }}"/>
    </entry>
  {% endfor %}
  {% for entry in entries %}
    <entry>
      <id>{{ entry.id }}</id>
      <title>{{ entry.work.title }}</title>
      <updated>{{ entry.work.added|date:"c" }}</updated>
      {% for label in entry.work.labels.all %}
        {% if label.kind == "creator" %}<author><name>{{ label }}</name></author>{% endif %}
        {% if label.kind == "genre" %}<category term="{{ label }}" label="{{ label }}"/>{% endif %}
      {% endfor %}
      {% if entry.work.year %}<dc:issued>{{ entry.work.year|stringformat:"d" }}</dc:issued>{% endif %}
      <content type="text">{{ entry.work.summary }}</content>
      {% if entry.cover_url %}
        <link rel="http://opds-spec.org/image" type="image/jpeg" href="{{ entry.cover_url }}"/>
        <link rel="http://opds-spec.org/image/thumbnail" type="image/jpeg" href="{{ entry.cover_url }}"/>
      {% endif %}
      {% for file, url in entry.files %}
        <link rel="http://opds-spec.org/acquisition" type="{{ file.media_type }}" href="{{ url }}" length="{{ file.size|stringformat:"d" }}"/>
      {% endfor %}
    </entry>
  {% endfor %}
</feed>
