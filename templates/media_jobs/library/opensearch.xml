<?xml version="1.0" encoding="utf-8"?>{% load i18n %}
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>{% translate "Books" %}</ShortName>
  <Description>{% translate "Title or creator" %}</Description>
  <Url type="{{ type }}" template="{{ template }}"/>
</OpenSearchDescription>
