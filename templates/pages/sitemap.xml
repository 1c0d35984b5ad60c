<?xml version="1.0" encoding="utf-8"?>
{% set whole, item = ("sitemapindex", "sitemap") if is_index else ("urlset", "url") -%}
<{{ whole }} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for entry in paths %}
<{{ item }}><loc>{{ urls.absolute(site.base_url, entry) }}</loc></{{ item }}>
{%- endfor %}
</{{ whole }}>
